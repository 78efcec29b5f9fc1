// Simulation's queries for rendering, interpolated between the last two ticks.
#include "editor/engine/gameplay/body_placements.h"
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {

PlayerEye Simulation::eye(double alpha) const {
  const InterpolatedSides sides(impl_->world.collisionWorld, alpha);
  return impl_->world.player.eye(alpha);
}

std::vector<BodyPlacement> Simulation::placements(double alpha) const {
  const InterpolatedSides sides(impl_->world.collisionWorld, alpha);
  std::vector<BodyPlacement> placements;
  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    for (BodyPlacement& placement : placementsAt(body, alpha)) {
      placement.pose *= translation(body.shape->origin);
      placements.push_back(placement);
      for (const Object* part : body.parts) {
        if (!level().objects.contains(part->id) || !part->isVisible()) continue;
        const glm::dmat4 pose = placement.pose * glm::inverse(poseOf(*body.object)) * poseOf(*part);
        placements.push_back({part->id, placement.space, pose, placement.clipPlanes});
      }
    }
  }
  return placements;
}

Displacements Simulation::displacements(double alpha) const {
  const World& world = impl_->world;
  const InterpolatedSides sides(impl_->world.collisionWorld, alpha);
  Displacements displacements;
  for (std::size_t node = 0; node < world.hierarchy.nodes().size(); ++node) {
    const std::optional<Displacement> displacement = world.movers.displacementOf(node, world.bodies, alpha);
    if (!displacement) continue;
    for (const Ref& ref : world.hierarchy.nodes()[node].entries) displacements[ref] = *displacement;
    // The gun's portals are not in the hierarchy.
    for (const Id& id : impl_->gun.portalIds()) {
      const Ref ref{Kind::portal, id};
      if (world.collisionWorld.kinematicBodyOf(ref) == &world.movers.kinematicBodyOf(node))
        displacements[ref] = *displacement;
    }
  }
  return displacements;
}

std::map<Ref, double> Simulation::brightness() const {
  std::map<Ref, double> factors;
  for (const auto& [light, dimmer] : impl_->world.brightness) factors[light] = dimmer.value();
  return factors;
}

PlayerBody Simulation::playerBody(double alpha) const {
  const InterpolatedSides sides(impl_->world.collisionWorld, alpha);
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
