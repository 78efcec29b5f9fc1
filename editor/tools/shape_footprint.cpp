#include "editor/tools/shape_footprint.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

double storeyOf(const Level& level) { return level.settings.player.height / 0.6; }

double depthOnFloor(Shape shape, const glm::dvec2& size, double storey) {
  const double longer = std::max(size.x, size.y);
  switch (shape) {
    case Shape::room: return std::max(storey, std::min(size.x, size.y) / 3);
    case Shape::ramp: return longer / 3;
    case Shape::stairs: return longer / 2;
    case Shape::cylinder: return std::min(longer * 3, storey);
    case Shape::arch: return std::max(longer * 0.75, std::min(longer * 1.5, storey));
    default: return std::min(longer, storey);
  }
}

double depthOnWall(Shape shape, const glm::dvec2& size, double storey) {
  switch (shape) {
    case Shape::room: return size.x;
    case Shape::ramp: return size.y * 3;
    case Shape::stairs: return size.y * 2;
    case Shape::arch: return size.x / 6;
    default: return std::min({size.x, size.y, storey / 3});
  }
}

/// How high a shape may be under the ceiling. Above one that is climbed, a door must still fit.
double headroom(const ToolContext& scope, const WorkPlane& plane, Shape shape, const Footprint& footprint) {
  const Ray up{plane.inSpace(footprint.centre()) + plane.normal() * (2 * kFlushTolerance), plane.normal()};
  const auto distance = distanceToSurface(scope.geometry, plane.passage().space, up);
  if (!distance) return std::numeric_limits<double>::infinity();
  const double ceiling = tidy(*distance + 2 * kFlushTolerance);
  const double door = standardPortal(scope.level(), {}, glm::dmat4(1)).size.y;
  const double belowDoor = std::floor((ceiling - door) / scope.snapping.grid + kEpsilon) * scope.snapping.grid;
  return (shape == Shape::ramp || shape == Shape::stairs) && belowDoor > 0 ? belowDoor : ceiling;
}

/// The shape's axes in its space.
glm::dmat3 axesOn(const WorkPlane& plane, Shape shape, bool cuts, const Footprint& footprint) {
  glm::dmat3 flat(plane.pose());
  if (cuts || (plane.isWall() && shape != Shape::cylinder && shape != Shape::sphere)) return flat;
  // A shape with a base has that on the surface, a ceiling too. The others stay upright.
  const bool hasBase = shape == Shape::ramp || shape == Shape::stairs || shape == Shape::arch;
  const glm::dvec3 up = plane.isCeiling() && !hasBase ? -plane.normal() : plane.normal();
  const glm::dvec2 run = footprint.to - footprint.from;
  const bool runsAcross = std::abs(run.x) > std::abs(run.y);
  if (shape == Shape::ramp || shape == Shape::stairs) {
    return facing(runsAcross ? flat[0] * -glm::sign(run.x) : flat[1] * -glm::sign(run.y), up);
  }
  if (shape == Shape::arch) return facing(runsAcross ? -flat[1] : flat[0], up);
  // What looks the same from four sides is turned as little as may be, so that its numbers read as the grid's do.
  const glm::dvec3 spare = plane.isWall() ? -plane.frame()[1] : plane.frame()[2];
  const glm::dvec3 front = nearestAxis(flat, spare - up * glm::dot(spare, up) + flat[0] * 1e-9);
  return facing(front, up);
}

}  // namespace

double suitableDepth(const ToolContext& scope, const WorkPlane& plane, Shape shape, bool cuts,
                     const Footprint& footprint) {
  const glm::dvec2 size = footprint.size();
  if (cuts && plane.host()) {
    const Ray inward{plane.inSpace(footprint.centre()), -plane.normal()};
    const double thickness = thicknessAlong(scope.geometry, plane.passage().space, inward);
    // A hole through a wall, and a niche in what is much thicker than the hole is wide.
    const double most = 2 * std::max({size.x, size.y, 0.5});
    if (thickness > kFlushTolerance && thickness <= most) return -thickness;
    return -scope.snapping.size(std::min(size.x, size.y));
  }
  if (shape == Shape::sphere) return std::max(size.x, size.y);
  const double storey = storeyOf(scope.level());
  const double depth = scope.snapping.size((plane.isWall() ? depthOnWall : depthOnFloor)(shape, size, storey));
  if (!plane.isWall() && shape != Shape::room) return std::min(depth, headroom(scope, plane, shape, footprint));
  // A room drawn on a room's wall from inside is its neighbour.
  return shape == Shape::room && plane.isWall() && plane.isInsideRoom() ? -depth : depth;
}

Object shapeOn(const ToolContext& scope, const WorkPlane& plane, Shape shape, bool cuts, const Footprint& footprint) {
  Object object;
  object.space = plane.passage().space;
  object.shape = shape;
  object.cut = cuts;
  const double depth = footprint.depth ? *footprint.depth : suitableDepth(scope, plane, shape, cuts, footprint);
  glm::dvec3 size(footprint.size(), std::abs(depth));
  glm::dvec3 centre(footprint.centre(), depth / 2);
  if (shape == Shape::sphere) {
    size = glm::dvec3(size.z);
    centre = {footprint.from + glm::sign(footprint.to - footprint.from) * size.z / 2.0, depth / 2};
  }
  if (shape == Shape::room && plane.host() && (plane.isWall() || plane.isCeiling())) {
    // Its own wall lies against the host's.
    const Ray inward{plane.inSpace(footprint.centre()), -plane.normal()};
    centre.z += depth > 0 ? object.thickness : -object.thickness - thicknessAlong(scope.geometry, object.space, inward);
  }
  const glm::dmat3 axes = axesOn(plane, shape, cuts, footprint);
  object.size = tidy(glm::abs(glm::transpose(axes) * glm::dmat3(plane.pose()) * size));
  setPose(object, poseFrom(transformPoint(plane.pose(), centre), axes));
  if (shape == Shape::stairs) object.steps = stepsFor(scope.level(), object.size.y);
  if (shape == Shape::arch) object.thickness = tidy(std::min(0.25, object.size.x / 4));
  if (cuts) recordCutTargets(scope.level(), object, plane.host() ? plane.host()->id : Id());
  return object;
}

}  // namespace limen::tools
