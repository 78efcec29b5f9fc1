#include "editor/tools/brushes/clip_tool.h"

#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

double volumeBehind(const Plane& plane, const Id& space, const ToolContext& context) {
  double volume = 0;
  for (const Object* object : reshapableIn(context.level(), context.selection)) {
    for (const Brush& brush : object->space == space ? brushesOf(*object) : std::vector<Brush>())
      volume += volumeOf(clipped(brush.solid, plane));
  }
  return volume;
}

}  // namespace

std::optional<Plane> ClipTool::plane(const ToolContext& context, const std::optional<glm::dvec3>& last) const {
  std::vector<glm::dvec3> points;
  points.reserve(3);
  for (const GridPoint& point : points_) points.push_back(point.inSpace());
  if (last && points.size() == 1) points.push_back(*last);
  if (points.size() < 2) return {};
  const glm::dvec3 across = points.size() > 2 ? points[2] - points[0] : points_[0].plane.normal();
  const glm::dvec3 normal = glm::cross(points[1] - points[0], across);
  if (glm::length(normal) <= 1e-9) return {};
  const Plane found = Plane::through(points[0], glm::normalize(normal));
  const Id& space = points_[0].plane.path().space;
  const double excess = volumeBehind(found.flipped(), space, context) - volumeBehind(found, space, context);
  return excess > 1e-9 ? found.flipped() : found;
}

std::string ClipTool::hint(const ToolContext& /*context*/, const PointerInput& /*input*/) const {
  if (points_.size() < 2) return "Click two or three points of the plane to clip by · Esc: back to selecting";
  return std::string("Enter: clip · Tab: keep ") +
         (keeps_ == ClipSide::behind    ? "the smaller part"
          : keeps_ == ClipSide::inFront ? "both parts"
                                        : "the larger part") +
         " · Click: a third point tilts the plane · Backspace: take back a point";
}

std::string ClipTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<GridPoint> spot = gridPointUnder(context, input);
  return spot ? hoverKeyOf(spot->plane.path(), spot->inSpace()) : "";
}

void ClipTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<GridPoint> spot = input ? gridPointUnder(context, *input) : std::nullopt;
  if (spot) spot->plane.drawGrid(context, spot->point, overlay);
  if (points_.empty()) return;
  const PortalPath& path = points_[0].plane.path();
  for (const GridPoint& point : points_) overlay.drawKnobs(path, {point.inSpace()}, colors::kRule);
  const bool isHere = spot && spot->plane.path().space == path.space;
  const std::optional<Plane> clipPlane = plane(context, isHere ? std::optional(spot->inSpace()) : std::nullopt);
  if (!clipPlane) return;
  OverlayPen pen = overlay.penOnTop(path);
  for (const Object* object : reshapableIn(context.level(), context.selection)) {
    for (const Brush& brush : object->space == path.space ? brushesOf(*object) : std::vector<Brush>()) {
      for (const ClipSide side : {ClipSide::behind, ClipSide::inFront}) {
        for (const Polygon& face :
             clipped(brush.solid, side == ClipSide::behind ? *clipPlane : clipPlane->flipped()).faces) {
          const bool isKept = keeps_ == side || keeps_ == ClipSide::both;
          if (!isKept) pen.fillPolygon(face.vertices, colors::withAlpha(colors::kUnlinked, 0.4));
          if (face.face == Face::exposed) pen.drawLines(lineLoop(face.vertices), colors::kRule, 3);
        }
      }
    }
  }
}

std::optional<NamedEdit> ClipTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const std::optional<GridPoint> spot = gridPointUnder(context, input);
  if (!spot) return {};
  if (points_.size() == 3 || (!points_.empty() && points_[0].plane.path().space != spot->plane.path().space))
    points_.clear();
  if (points_.empty() || glm::distance(points_.back().inSpace(), spot->inSpace()) > kEpsilon) points_.push_back(*spot);
  if (!reshapableIn(context.level(), context.selection).empty()) return {};
  return makeSelectEdit(withClickedObject(context, {input.pixel}));
}

std::optional<NamedEdit> ClipTool::pressKey(const ToolContext& context, ToolKey key) {
  if (key == ToolKey::erase) points_.pop_back();
  if (key == ToolKey::cycle) keeps_ = static_cast<ClipSide>((static_cast<int>(keeps_) + 1) % 3);
  const std::optional<Plane> clipPlane = plane(context);
  if (key != ToolKey::confirm || !clipPlane) return {};
  const Id space = std::exchange(points_, {})[0].plane.path().space;
  return NamedEdit{"Clip", [space, clipPlane, keeps = keeps_](Draft& draft) {
                     return clipSelection(draft, space, *clipPlane, keeps);
                   }};
}

}  // namespace limen::tools
