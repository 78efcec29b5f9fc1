// Links two portals with two clicks. The camera may move in between, and the first may be selected in a dock.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class LinkTool : public Tool {
 public:
  /// An unlinked portal that is already selected counts as the first click; a linked one does not.
  LinkTool(const Level& level, const Selection& selection);

  std::string id() const override { return "link"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;

 private:
  const Portal* firstPortal(const ToolContext& context) const;

  Selection ignoredSelection_;
};

}  // namespace limen::tools
