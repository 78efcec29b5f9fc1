// Click one portal, then another. The camera may go anywhere in between, and the first may be chosen in a dock.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class LinkTool : public Tool {
 public:
  /// A loose portal that is selected already counts as the first; a linked one does not.
  LinkTool(const Level& level, const Selection& selection);

  std::string id() const override { return "link"; }
  std::string hint(const ToolContext& scope, const PointerInput& aim) const override;
  std::string hovered(const ToolContext& scope, const PointerInput& aim) const override;
  void sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const override;
  std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) override;

 private:
  const Portal* first(const ToolContext& scope) const;

  Selection passedOver_;
};

}  // namespace limen::tools
