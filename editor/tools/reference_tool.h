// Sets a property that names an entry, such as a rule's target, by a click on that entry.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class ReferenceTool : public Tool {
 public:
  /// `owners` are the entries or actions whose property is set. The selection does not change.
  ReferenceTool(Selection owners, Property property) : owners_(std::move(owners)), property_(std::move(property)) {}
  /// For a field of entities, which may name any of kEntityTargetKinds.
  ReferenceTool(Selection entities, const EntityField& field);

  static bool canPick(const Property& property);

  std::string id() const override { return "reference"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  bool endsAfterClick() const override { return true; }

 private:
  std::optional<Ref> targetUnder(const ToolContext& context, const PointerInput& input) const;

  Selection owners_;
  Property property_;
  bool isField_ = false;
};

}  // namespace limen::tools
