// The tool that pushes and pulls faces, including a room's walls from inside.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class PushPullTool : public Tool {
 public:
  std::string id() const override { return "face"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;
};

}  // namespace limen::tools
