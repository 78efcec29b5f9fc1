// The tool that cuts the selection along a plane through two or three points.
#pragma once

#include "editor/edits/brushes/brush_edits.h"
#include "editor/tools/tool.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {

class ClipTool : public Tool {
 public:
  std::string id() const override { return "clip"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  bool wantsKey(ToolKey /*key*/) const override { return !points_.empty(); }
  std::optional<NamedEdit> pressKey(const ToolContext& context, ToolKey key) override;

 private:
  /// Two points give the plane that is upright on the surface which they lie on. `last` counts as one more point.
  /// The larger part of the selection lies behind it.
  std::optional<Plane> plane(const ToolContext& context, const std::optional<glm::dvec3>& last = {}) const;

  std::vector<GridPoint> points_;
  ClipSide keeps_ = ClipSide::behind;
};

}  // namespace limen::tools
