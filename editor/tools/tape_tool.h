// The tape: measures between two points as they are seen, through any portals.
#pragma once

#include "editor/tools/tool.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {

class TapeTool : public Tool {
 public:
  std::string id() const override { return "tape"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;

 private:
  /// From the first point to the second, or else to the pointer, in the space of the first.
  std::optional<glm::dvec3> measure(const ToolContext& context, const OptionalInput& input) const;

  std::vector<GridPoint> points_;
};

}  // namespace limen::tools
