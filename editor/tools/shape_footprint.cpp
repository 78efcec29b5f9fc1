#include "editor/tools/shape_footprint.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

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

/// The maximum height under the ceiling. Ramps and stairs leave room for a door above them.
double headroom(const ToolContext& context, const WorkPlane& plane, Shape shape, const Footprint& footprint) {
  const Ray up{plane.toSpace(footprint.centre()) + plane.normal() * (2 * kFlushTolerance), plane.normal()};
  const auto distance = distanceToSurface(context.geometry, plane.path().space, up);
  if (!distance) return std::numeric_limits<double>::infinity();
  const double ceiling = roundNoise(*distance + 2 * kFlushTolerance);
  const double doorHeight = defaultPortal(context.level(), {}, glm::dmat4(1)).size.y;
  const double belowDoor =
      std::floor((ceiling - doorHeight) / context.snapping.grid + kEpsilon) * context.snapping.grid;
  return (shape == Shape::ramp || shape == Shape::stairs) && belowDoor > 0 ? belowDoor : ceiling;
}

glm::dmat3 axesOn(const WorkPlane& plane, Shape shape, bool isCut, const Footprint& footprint) {
  glm::dmat3 planeAxes(plane.pose());
  if (isCut || (plane.isWall() && shape != Shape::cylinder && shape != Shape::sphere)) return planeAxes;
  // Ramps, stairs and arches have their base on the surface, even on a ceiling. Other shapes stay upright.
  const bool hasBase = shape == Shape::ramp || shape == Shape::stairs || shape == Shape::arch;
  const glm::dvec3 up = plane.isCeiling() && !hasBase ? -plane.normal() : plane.normal();
  const glm::dvec2 delta = footprint.to - footprint.from;
  const bool isAlongX = std::abs(delta.x) > std::abs(delta.y);
  if (shape == Shape::ramp || shape == Shape::stairs) {
    return lookRotation(isAlongX ? planeAxes[0] * -glm::sign(delta.x) : planeAxes[1] * -glm::sign(delta.y), up);
  }
  if (shape == Shape::arch) return lookRotation(isAlongX ? -planeAxes[1] : planeAxes[0], up);
  // Rotate symmetric shapes as little as possible, so that their sizes follow the grid's axes.
  const glm::dvec3 fallback = plane.isWall() ? -plane.basis()[1] : plane.basis()[2];
  const glm::dvec3 front = nearestAxis(planeAxes, fallback - up * glm::dot(fallback, up) + planeAxes[0] * 1e-9);
  return lookRotation(front, up);
}

}  // namespace

double defaultDepth(const ToolContext& context, const WorkPlane& plane, Shape shape, bool isCut,
                    const Footprint& footprint) {
  const glm::dvec2 size = footprint.size();
  if (isCut && plane.host()) {
    const Ray inward{plane.toSpace(footprint.centre()), -plane.normal()};
    const double thickness = thicknessAlong(context.geometry, plane.path().space, inward);
    // Cut right through a wall, but only a niche where the solid is much thicker than the hole is wide.
    const double maxDepth = 2 * std::max({size.x, size.y, 0.5});
    if (thickness > kFlushTolerance && thickness <= maxDepth) return -thickness;
    return -context.snapping.size(std::min(size.x, size.y));
  }
  if (shape == Shape::sphere) return std::max(size.x, size.y);
  const double storey = context.level().settings.player.height / 0.6;
  const double depth = context.snapping.size((plane.isWall() ? depthOnWall : depthOnFloor)(shape, size, storey));
  if (!plane.isWall() && shape != Shape::room) return std::min(depth, headroom(context, plane, shape, footprint));
  // A room drawn on the inside of a room's wall extends outward, as its neighbour.
  return shape == Shape::room && plane.isWall() && plane.isInsideRoom() ? -depth : depth;
}

Object shapeOn(const ToolContext& context, const WorkPlane& plane, Shape shape, bool isCut,
               const Footprint& footprint) {
  Object object;
  object.space = plane.path().space;
  object.edit().shape = shape;
  object.edit().cut = isCut;
  const double depth = footprint.depth ? *footprint.depth : defaultDepth(context, plane, shape, isCut, footprint);
  glm::dvec3 size(footprint.size(), std::abs(depth));
  glm::dvec3 centre(footprint.centre(), depth / 2);
  if (shape == Shape::sphere) {
    size = glm::dvec3(size.z);
    centre = {footprint.from + glm::sign(footprint.to - footprint.from) * size.z / 2.0, depth / 2};
  }
  if (shape == Shape::room && plane.host() && (plane.isWall() || plane.isCeiling())) {
    // Offset the room so that its wall touches the host's, and make that wall as thick as keeps its interior on the
    // grid.
    const Ray inward{plane.toSpace(footprint.centre()), -plane.normal()};
    const double touching = depth > 0 ? 0 : thicknessAlong(context.geometry, object.space, inward);
    const double start = glm::dot(glm::dvec3(plane.pose()[3]), plane.normal()) * glm::sign(depth) + touching;
    if (context.snapping.enabled && context.snapping.grid <= 1 && isAxisAligned(plane.basis(), plane.normal()))
      object.edit().thickness = roundNoise(
          std::ceil((start + object.thickness() / 2) / context.snapping.grid - 1e-6) * context.snapping.grid - start);
    centre.z += glm::sign(depth) * (object.thickness() + touching);
  }
  const glm::dmat3 axes = axesOn(plane, shape, isCut, footprint);
  object.edit().size = roundNoise(glm::abs(glm::transpose(axes) * glm::dmat3(plane.pose()) * size));
  setPose(object, poseFrom(transformPoint(plane.pose(), centre), axes));
  if (shape == Shape::stairs) object.edit().steps = stepsFor(context.level(), object.size().y);
  if (shape == Shape::arch) object.edit().thickness = roundNoise(std::min(0.25, object.size().x / 4));
  if (isCut) assignCutTargets(context.level(), object, plane.host() ? plane.host()->id : Id());
  return object;
}

}  // namespace limen::tools
