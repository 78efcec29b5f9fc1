#include "editor/tools/brushes/plan_tool.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/brushes/trim_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

constexpr double kClosingPixels = 8;

/// A solid that is drawn beside a wall's face, as a gable is above it, continues that wall. Returns that wall's
/// thickness.
std::optional<double> continuedThickness(const ToolContext& context, const WorkPlane& plane,
                                         const std::vector<glm::dvec2>& corners) {
  glm::dvec3 middle(0);
  for (const glm::dvec2& corner : corners) middle += glm::dvec3(corner, 0) / static_cast<double>(corners.size());
  if (!plane.isWall() || plane.faceBounds().empty() || plane.faceBounds().contains(middle)) return {};
  if (plane.host()->isRoom()) return plane.host()->thickness();
  const Aabb inset{plane.faceBounds().min + glm::dvec3(0.01, 0.01, 0),
                   plane.faceBounds().max - glm::dvec3(0.01, 0.01, 0)};
  const glm::dvec3 onFace = plane.toSpace(glm::min(glm::max(middle, inset.min), inset.max));
  const double thickness = thicknessAlong(context.geometry, plane.path().space, {onFace, -plane.normal()});
  return thickness > 0 ? std::optional(thickness) : std::nullopt;
}

/// Moves a corner that is on the top edge or at an end of a room's inner wall out to the edge of the roof.
glm::dvec2 onOutsideOfRoom(const WorkPlane& plane, glm::dvec2 corner) {
  const Aabb& face = plane.faceBounds();
  const Object& room = *plane.host();
  const auto isInWall = [&](double depth) { return depth > -kEpsilon && depth < 1.5 * room.thickness(); };
  for (const auto& [end, outward] : {std::pair(face.min.x, -1.0), std::pair(face.max.x, 1.0)}) {
    const glm::dvec3 beyondEnd = plane.toSpace({end + outward * room.thickness() / 2, face.centre().y});
    const bool isConcaveCorner = facesInward(room, beyondEnd, plane.normal());
    if (isInWall((corner.x - end) * outward) && !isConcaveCorner) corner.x = end + outward * room.thickness();
  }
  if (isInWall(corner.y - face.max.y)) corner.y = face.max.y + room.thickness();
  return corner;
}

/// A prism is often begun at the very edge of a wall, so a wall that is near the pointer counts as hit.
std::optional<GridPoint> firstCornerUnder(const ToolContext& context, const Pointer& pointer, Shape shape) {
  std::optional<GridPoint> spot = gridPointUnder(context, pointer);
  if (shape != Shape::prism || (spot && spot->plane.host())) return spot;
  for (const double pixels : {6.0, 18.0}) {
    for (const glm::dvec2& direction : {glm::dvec2(0, 1), {1, 1}, {-1, 1}}) {
      const std::optional<WorkPlane> plane = WorkPlane::atPixel(context, pointer.pixel + direction * pixels);
      const auto point =
          plane && plane->host() && plane->isWall() ? plane->pointAt(context, pointer.pixel) : std::nullopt;
      if (point) return GridPoint{*plane, plane->snapped(context, *point)};
    }
  }
  return spot;
}

/// Whether a wall stands to the left of a trim's line, where the trim would be.
bool isBlockedOnTheLeft(const ToolContext& context, const Object& trim) {
  const glm::dvec2 along = glm::normalize(trim.corners()[1] - trim.corners()[0]);
  const glm::dvec2 left =
      (trim.corners()[0] + trim.corners()[1]) / 2.0 + glm::dvec2(along.y, -along.x) * (trim.thickness() / 2);
  const glm::dvec3 point = transformPoint(poseOf(trim), {left.x, trim.height() / 2, left.y});
  return thicknessAlong(context.geometry, trim.space, {point, rotationMatrix(trim.rotation)[1]}) > 0;
}

}  // namespace

std::string PlanTool::id() const { return nameOf(shape_); }

std::optional<GridPoint> PlanTool::cornerUnder(const ToolContext& context, const Pointer& pointer) const {
  if (corners_.empty()) return firstCornerUnder(context, pointer, shape_);
  const std::optional<glm::dvec2> first = context.cameraIn(plane_->path()).pixelOf(plane_->toSpace(corners_[0]));
  if (first && corners_.size() > 2 && glm::distance(*first, pointer.pixel) < kClosingPixels)
    return GridPoint{*plane_, corners_[0]};
  const std::optional<glm::dvec2> point = plane_->pointAt(context, pointer.pixel);
  if (!point) return {};
  glm::dvec2 corner = plane_->snapped(context, *point);
  const glm::dvec2 step = glm::abs(corner - corners_.back());
  if (pointer.shift) corner[step.x < step.y ? 0 : 1] = corners_.back()[step.x < step.y ? 0 : 1];
  return GridPoint{*plane_, corner};
}

std::string PlanTool::hint(const ToolContext& /*context*/, const PointerInput& /*input*/) const {
  if (corners_.empty()) return "Click the first corner, on a surface or on the grid · Esc: back to selecting";
  return "Click: the next corner · Hold Shift: square · Click the first corner, double-click or Enter: done · "
         "Backspace: take back a corner";
}

std::string PlanTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<GridPoint> spot = cornerUnder(context, input);
  return spot ? hoverKeyOf(spot->plane.path(), spot->inSpace()) : "";
}

void PlanTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<GridPoint> spot = input ? cornerUnder(context, *input) : std::nullopt;
  if (spot) spot->plane.drawGrid(context, spot->point, overlay);
  if (corners_.empty()) return;
  std::vector<glm::dvec3> points;
  points.reserve(corners_.size() + 1);
  for (const glm::dvec2& corner : corners_) points.push_back(plane_->toSpace(corner));
  overlay.drawKnobs(plane_->path(), points, colors::kSelected, 4);
  if (spot) points.push_back(spot->inSpace());
  Lines lines = lineLoop(points);
  lines.pop_back();
  overlay.penOnTop(plane_->path()).drawLines(lines, colors::kSelected, 2.5);
  for (const auto& [from, to] : lines) {
    if (from != to) overlay.addLabel(plane_->path(), (from + to) / 2.0, formatMetres(glm::distance(from, to)));
  }
}

std::optional<NamedEdit> PlanTool::click(const ToolContext& context, const PointerInput& input, bool isDouble) {
  const std::optional<GridPoint> spot = cornerUnder(context, input);
  if (!spot || (isDouble && corners_.empty())) return {};
  const bool closes = corners_.size() > 2 && spot->point == corners_[0];
  const bool repeats = !corners_.empty() && spot->point == corners_.back();
  plane_ = spot->plane;
  if (!repeats && (!closes || shape_ == Shape::trim)) corners_.push_back(spot->point);
  return closes || (repeats && corners_.size() > 1) ? finish(context) : std::nullopt;
}

std::optional<NamedEdit> PlanTool::pressKey(const ToolContext& context, ToolKey key) {
  if (key == ToolKey::confirm) return finish(context);
  corners_.pop_back();
  return {};
}

std::optional<NamedEdit> PlanTool::finish(const ToolContext& context) {
  Object object = shape_ == Shape::trim ? defaultTrim(context.level()) : Object();
  object.edit().shape = shape_;
  object.space = plane_->path().space;
  std::vector<glm::dvec2> corners = corners_;
  std::optional<double> wall;
  if (shape_ != Shape::trim)
    object.edit().height = defaultObject(context.level(), Shape::room, {}, glm::dmat4(1)).size().y;
  if (shape_ == Shape::prism && (plane_->isWall() || plane_->isCeiling())) {
    wall = continuedThickness(context, *plane_, corners);
    object.edit().height = roundNoise(wall.value_or(context.snapping.size(object.thickness())));
  }
  if (wall) object.edit().material = plane_->host()->material();
  if (wall && plane_->isInsideRoom()) {
    for (glm::dvec2& corner : corners) corner = onOutsideOfRoom(*plane_, corner);
  }
  const glm::dvec3 origin = plane_->toSpace(corners[0]) - plane_->normal() * wall.value_or(0);
  // On a floor it takes the grid's axes, so that its corners read as they do in the top view.
  const glm::dmat3 planeAxes(plane_->pose());
  const bool isLevel = glm::dot(plane_->normal(), plane_->basis()[1]) > 1 - 1e-9;
  setPose(object, poseFrom(origin, isLevel ? plane_->basis() : glm::dmat3(planeAxes[0], planeAxes[2], -planeAxes[1])));
  for (const glm::dvec2& corner : corners) {
    const glm::dvec3 local = roundNoise(transformPoint(glm::inverse(poseOf(object)), plane_->toSpace(corner)));
    object.edit().corners.emplace_back(local.x, local.z);
  }
  // The corners stay if they make no shape, so that the designer can take some back.
  if (const Result<> valid = checkFreeShape(object); !valid)
    return NamedEdit{
        "Add", [valid](Draft& /*draft*/) -> Result<> { return fail("Cannot draw it: " + valid.error().cause + "."); }};
  if (shape_ == Shape::trim && isBlockedOnTheLeft(context, object)) std::ranges::reverse(object.edit().corners);
  corners_.clear();
  return NamedEdit{shape_ == Shape::plan   ? "Add Floor Plan"
                   : shape_ == Shape::trim ? "Add Trim"
                                           : "Add Prism",
                   [object, material = context.material](Draft& draft) -> Result<> {
                     Object added = object;
                     if (material) added.edit().material = useMaterial(draft.level, material);
                     draft.selection = {addObject(draft.level, added)};
                     return {};
                   }};
}

}  // namespace limen::tools
