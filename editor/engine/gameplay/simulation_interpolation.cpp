// Simulation's queries for rendering, interpolated between the last two ticks.
#include "editor/engine/gameplay/body_placements.h"
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {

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
      physics::interpolate(player.traveller().previous, player.traveller().transform, alpha);
  const LookState look = player.lookState(alpha);
  PlayerBody body{player.capsule().radius(), player.height(alpha), look.eye};
  body.placements = placementsOf({}, capsuleOf(body), transform, player.capsule().sweptBounds(transform));
  for (BodyPlacement& placement : body.placements) placement.pose *= poseOf({}, {0, look.yaw, 0});
  return body;
}

}  // namespace limen::gameplay
