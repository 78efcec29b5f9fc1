// The tool that slants the selection, by sliding one side of its box.
#pragma once

#include "editor/tools/tool.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {

class ShearTool : public Tool {
 public:
  std::string id() const override { return "shear"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;
};

}  // namespace limen::tools
