// Simulation's queries for rendering, interpolated between the last two ticks.
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

constexpr double kDebugDrawDistance = 30;  // in the eye's scale

std::vector<BodyPlacement> placementsAt(const physics::RigidBody& body, double alpha) {
  if (body.absent) return {};
  const physics::TravellerTransform transform = physics::interpolate(body.previous, body.transform, alpha);
  return placementsOf(body.object->id, *body.localShapes, transform, body.sweptBounds(transform));
}

std::vector<physics::ConvexShape> capsuleOf(const PlayerBody& body) {
  const glm::dvec3 half = physics::kLocalUp * (body.height / 2 - body.radius);
  return {physics::roundShapeOf({-half, half}, body.radius)};
}

}  // namespace

PlayerEye Simulation::eye(double alpha) const { return impl_->world.player.eye(alpha); }

std::vector<BodyPlacement> Simulation::placements(double alpha) const {
  std::vector<BodyPlacement> placements;
  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    for (BodyPlacement& placement : placementsAt(body, alpha)) {
      placement.pose *= poseOf(body.origin, {});
      placements.push_back(std::move(placement));
    }
  }
  return placements;
}

PlayerBody Simulation::playerBody(double alpha) const {
  const Player& player = impl_->world.player;
  const physics::TravellerTransform transform =
      physics::interpolate(player.self().previous, player.self().transform, alpha);
  const LookState look = player.lookState(alpha);
  PlayerBody body{player.capsule().radius(), player.height(alpha), look.eye};
  body.placements = placementsOf({}, capsuleOf(body), transform, player.capsule().sweptBounds(transform));
  for (BodyPlacement& placement : body.placements) placement.pose *= poseOf({}, {0, look.yaw, 0});
  return body;
}

std::vector<DebugLines> Simulation::debugLines(const PlayerEye& viewer, double alpha) const {
  std::vector<DebugLines> batches;
  const physics::TravellerTransform eye{.space = &impl_->world.collisionWorld.space(viewer.space),
                                        .centre = viewer.pose[3]};
  addStaticLines(impl_->world.collisionWorld, eye, kDebugDrawDistance * scaleOf(viewer.pose), batches);

  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    for (const BodyPlacement& placement : placementsAt(body, alpha)) {
      batches.push_back(debugLinesOf(body.asleep ? DebugLines::Kind::sleeping : DebugLines::Kind::awake,
                                     *body.localShapes, placement));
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
  const physics::TravellerTransform& transform = impl_->world.player.self().transform;
  for (const physics::Separation& contact : impl_->world.player.capsule().contacts(transform)) {
    batches.push_back(contactMarkerOf(transform, contact.point, contact.normal));
  }
  return batches;
}

}  // namespace limen::gameplay
