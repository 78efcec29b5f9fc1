#include "editor/tools/tape_tool.h"

#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {

std::optional<glm::dvec3> TapeTool::measure(const ToolContext& context, const OptionalInput& input) const {
  if (points_.empty()) return {};
  const std::optional<GridPoint> end = points_.size() > 1 ? points_[1]
                                       : input            ? gridPointUnder(context, *input)
                                                          : std::nullopt;
  if (!end) return {};
  return transformPoint(points_[0].plane.path().warp * glm::inverse(end->plane.path().warp), end->inSpace()) -
         points_[0].inSpace();
}

std::string TapeTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<glm::dvec3> span = measure(context, input);
  if (!span) return "Click two points, on either side of any portals · Esc: back to selecting";
  const glm::dvec3 parts = glm::abs(*span * points_[0].plane.basis());
  return formatMetres(glm::length(*span)) + " · X " + formatMetres(parts.x) + " · Y " + formatMetres(parts.y) +
         " · Z " + formatMetres(parts.z) + (points_.size() > 1 ? " · Click: start again" : " · Click: keep it");
}

std::string TapeTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<GridPoint> spot = gridPointUnder(context, input);
  return spot ? hoverKeyOf(spot->plane.path(), spot->inSpace()) : "";
}

void TapeTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  if (const std::optional<GridPoint> spot = input ? gridPointUnder(context, *input) : std::nullopt)
    spot->plane.drawGrid(context, spot->point, overlay);
  const std::optional<glm::dvec3> span = measure(context, input);
  if (!span) return;
  const PortalPath& path = points_[0].plane.path();
  const glm::dvec3 start = points_[0].inSpace();
  overlay.penOnTop(path).drawLines({{start, start + *span}}, colors::kTrail, 2.5);
  overlay.drawKnobs(path, {start, start + *span}, colors::kTrail, 4);
  overlay.addLabel(path, start + *span / 2.0, formatMetres(glm::length(*span)), colors::kTrail);
}

std::optional<NamedEdit> TapeTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  if (points_.size() == 2) points_.clear();
  if (const std::optional<GridPoint> spot = gridPointUnder(context, input)) points_.push_back(*spot);
  return {};
}

}  // namespace limen::tools
