// Simulation's debug lines, for collision shapes and contacts.
#include <glm/gtx/quaternion.hpp>
#include <unordered_set>

#include "editor/engine/gameplay/body_placements.h"
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

using Segments = std::vector<std::array<glm::dvec3, 2>>;

constexpr std::size_t kMaxShapes = 2000;
constexpr double kNormalLength = 0.2;
constexpr double kDebugDrawDistance = 30;  // in the eye's scale

void addLoop(const std::vector<glm::dvec3>& vertices, Segments& lines) {
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    lines.push_back({vertices[index], vertices[(index + 1) % vertices.size()]});
  }
}

void addShape(const physics::ConvexShape& shape, Segments& lines) {
  if (!shape.isRound()) {
    for (const Polygon& face : shape.solid.faces) addLoop(face.vertices, lines);
    return;
  }
  // A capsule's axis is Y.
  const glm::dvec3& bottom = shape.vertices.front();
  const glm::dvec3& top = shape.vertices.back();
  std::array<std::vector<glm::dvec3>, 4> rings;
  for (const glm::dvec2& point : ellipseOutline(glm::dvec2(2 * shape.radius), 32)) {
    const glm::dvec3& end = point.y > 0 ? top : bottom;
    rings[0].push_back(end + glm::dvec3(point.x, point.y, 0));
    rings[1].push_back(end + glm::dvec3(0, point.y, point.x));
    rings[2].push_back(top + glm::dvec3(point.x, 0, point.y));
    if (top != bottom) rings[3].push_back(bottom + glm::dvec3(point.x, 0, point.y));
  }
  for (const auto& ring : rings) addLoop(ring, lines);
}

void clipLines(const Plane& plane, Segments& lines) {
  std::erase_if(lines,
                [&](const auto& line) { return plane.distanceTo(line[0]) <= 0 && plane.distanceTo(line[1]) <= 0; });
  for (auto& line : lines) {
    const glm::dvec2 heights(plane.distanceTo(line[0]), plane.distanceTo(line[1]));
    if (heights[0] >= 0 && heights[1] >= 0) continue;
    line[heights[0] < 0 ? 0 : 1] = glm::mix(line[0], line[1], heights[0] / (heights[0] - heights[1]));
  }
}

/// The static shapes and portal rims near the viewer, through portals too.
std::vector<DebugLines> staticLinesOf(const physics::CollisionWorld& collisionWorld, const PlayerEye& viewer) {
  const physics::TravellerTransform eye{.space = &collisionWorld.space(viewer.space), .centre = viewer.pose[3]};
  const double distance = kDebugDrawDistance * scaleOf(viewer.pose);
  std::vector<DebugLines> batches;
  std::unordered_set<const physics::ConvexShape*> shapes;
  std::unordered_set<const Portal*> portals;
  for (const physics::CollisionRegion& region : physics::regionsOf(eye, {.centre = eye.centre, .radius = distance})) {
    DebugLines statics{DebugLines::Kind::staticGeometry, region.space->id};
    for (const auto& [shape, body, offset] : collisionWorld.shapesIn(*region.space, region.bounds.aabb())) {
      if (shapes.size() < kMaxShapes && shapes.insert(shape).second) addShape(*shape, statics.lines);
    }
    DebugLines rims{DebugLines::Kind::rim, statics.space};
    for (const physics::CollisionRegion::Opening& opening : region.openings) {
      if (portals.insert(opening.side->portal).second) addLoop(opening.side->opening.vertices, rims.lines);
    }
    batches.push_back(std::move(statics));
    batches.push_back(std::move(rims));
  }
  return batches;
}

/// `shapes` are in the traveller's local frame.
DebugLines debugLinesOf(DebugLines::Kind kind, const std::vector<physics::ConvexShape>& shapes,
                        const BodyPlacement& placement) {
  DebugLines batch{kind, placement.space};
  for (const physics::ConvexShape& shape : shapes) addShape(shape, batch.lines);
  for (auto& line : batch.lines)
    line = {transformPoint(placement.pose, line[0]), transformPoint(placement.pose, line[1])};
  for (const Plane& plane : placement.clipPlanes) clipLines(plane, batch.lines);
  return batch;
}

/// A cross on the surface and a line along its normal. A point beyond a portal is drawn in the space there.
DebugLines contactMarkerOf(const physics::TravellerTransform& transform, const glm::dvec3& point,
                           const glm::dvec3& normal) {
  const physics::WarpedPoint warped = physics::traceToPoint(transform, point);
  const glm::dmat3 axes = glm::dmat3(warped.warp) * glm::mat3_cast(glm::rotation(glm::dvec3(0, 1, 0), normal)) *
                          (kNormalLength * transform.scale);
  const glm::dvec3& at = warped.point;
  return {DebugLines::Kind::contact,
          warped.space->id,
          {{at, at + axes[1]}, {at - axes[0] / 4.0, at + axes[0] / 4.0}, {at - axes[2] / 4.0, at + axes[2] / 4.0}}};
}

}  // namespace

std::vector<DebugLines> Simulation::debugLines(const PlayerEye& viewer, double alpha) const {
  std::vector<DebugLines> batches = staticLinesOf(impl_->world.collisionWorld, viewer);
  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    const InterpolatedSides sides(impl_->world.collisionWorld, body.regions.size() > 1 ? alpha : 1);
    for (const BodyPlacement& placement : placementsAt(body, alpha)) {
      batches.push_back(debugLinesOf(body.asleep ? DebugLines::Kind::sleeping : DebugLines::Kind::awake,
                                     body.shape->shapes, placement));
    }
    for (const physics::CachedContact& contact : body.cachedContacts) {
      if (contact.impulse <= 0) continue;
      batches.push_back(contactMarkerOf(body.transform, transformPoint(body.transform.pose(), contact.point),
                                        body.transform.rotation * contact.normal));
    }
  }

  const PlayerBody body = playerBody(alpha);
  for (const BodyPlacement& placement : body.placements)
    batches.push_back(debugLinesOf(DebugLines::Kind::player, capsuleOf(body), placement));
  const physics::TravellerTransform& transform = impl_->world.player.traveller().transform;
  for (const physics::Separation& contact : impl_->world.player.capsule().contacts(transform)) {
    batches.push_back(contactMarkerOf(transform, contact.point, contact.normal));
  }
  return batches;
}

}  // namespace limen::gameplay
