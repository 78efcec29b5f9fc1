// What is drawn of a simulation, at any moment between its last two ticks.
#include "editor/engine/gameplay/body_placements.h"
#include "editor/engine/gameplay/debug_lines.h"
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// In the eye's scale.
constexpr double kWiredDistance = 30;

std::vector<BodyPlacement> placementsAt(const physics::RigidBody& body, double alpha) {
  if (body.absent) return {};
  const physics::TravellerTransform where = physics::between(body.before, body.where, alpha);
  return placementsOf(body.object->id, *body.shape, where, body.reach(where));
}

std::vector<physics::ConvexShape> capsuleOf(const PlayerBody& body) {
  const glm::dvec3 half = physics::kOwnUp * (body.height / 2 - body.radius);
  return {physics::roundHull({-half, half}, body.radius)};
}

}  // namespace

PlayerEye Simulation::eye(double alpha) const { return parts_->world.player.eye(alpha); }

std::vector<BodyPlacement> Simulation::placements(double alpha) const {
  std::vector<BodyPlacement> placements;
  for (const physics::RigidBody& body : parts_->world.bodies.all()) {
    for (BodyPlacement& placement : placementsAt(body, alpha)) {
      placement.pose *= poseOf(body.origin, {});
      placements.push_back(std::move(placement));
    }
  }
  return placements;
}

PlayerBody Simulation::playerBody(double alpha) const {
  const Player& player = parts_->world.player;
  const physics::TravellerTransform where = physics::between(player.self().before, player.self().where, alpha);
  const LookState gaze = player.gaze(alpha);
  PlayerBody body{player.capsule().radius(), player.height(alpha), gaze.eye};
  body.placements = placementsOf({}, capsuleOf(body), where, player.capsule().reach(where));
  for (BodyPlacement& placement : body.placements) placement.pose *= poseOf({}, {0, gaze.yaw, 0});
  return body;
}

std::vector<DebugLines> Simulation::wires(const PlayerEye& around, double alpha) const {
  std::vector<DebugLines> wires;
  const physics::TravellerTransform eye{.site = &parts_->world.stage.site(around.space), .centre = around.pose[3]};
  addSceneryWires(parts_->world.stage, eye, kWiredDistance * scaleOf(around.pose), wires);

  for (const physics::RigidBody& body : parts_->world.bodies.all()) {
    for (const BodyPlacement& placement : placementsAt(body, alpha)) {
      wires.push_back(
          wireOf(body.asleep ? DebugLines::Kind::sleeping : DebugLines::Kind::awake, *body.shape, placement));
    }
    for (const physics::CachedContact& contact : body.memories) {
      if (contact.impulse <= 0) continue;
      wires.push_back(
          contactWire(body.where, transformPoint(body.where.pose(), contact.point), body.where.turn * contact.normal));
    }
  }

  const PlayerBody body = playerBody(alpha);
  for (const BodyPlacement& placement : body.placements)
    wires.push_back(wireOf(DebugLines::Kind::player, capsuleOf(body), placement));
  const physics::TravellerTransform& where = parts_->world.player.self().where;
  for (const physics::Separation& touch : parts_->world.player.capsule().touches(where)) {
    wires.push_back(contactWire(where, touch.point, touch.normal));
  }
  return wires;
}

}  // namespace limen::gameplay
