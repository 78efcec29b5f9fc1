// Pushes and pulls faces, a room's walls from inside too.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class PushPullTool : public Tool {
 public:
  std::string id() const override { return "face"; }
  std::string hint(const ToolContext& scope, const PointerInput& aim) const override;
  std::string hovered(const ToolContext& scope, const PointerInput& aim) const override;
  void sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const override;
  std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& scope, const PointerInput& aim) override;
};

}  // namespace limen::tools
