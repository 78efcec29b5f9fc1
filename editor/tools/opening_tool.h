// The tool that places portals or mirrors flush on walls, floors and ceilings, or cuts doorways there.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class OpeningTool : public Tool {
 public:
  enum class Mode { portals, doorways, mirrors };
  explicit OpeningTool(Mode mode) : mode_(mode) {}

  std::string id() const override { return std::array{"portal", "doorway", "mirror"}[static_cast<std::size_t>(mode_)]; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;

 private:
  Mode mode_;
};

}  // namespace limen::tools
