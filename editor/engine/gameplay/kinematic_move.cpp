#include "editor/engine/gameplay/kinematic_move.h"

#include "editor/engine/gameplay/rules/trigger_detector.h"

namespace limen::gameplay {

bool moveKinematic(World& world, const Object& moved) {
  Level level = world.level();
  const Object& object = *level.objects.find(moved.id);
  const glm::dvec3 step = moved.position - object.position;
  const auto isAffected = [&](const physics::Traveller& traveller) {
    if (object.cut || traveller.transform.space->id != object.space) return false;
    return std::ranges::any_of(world.collisionWorld.staticShapesOf(object), [&](const physics::ConvexShape& part) {
      return standsOn(traveller, part) || std::ranges::any_of(traveller.shapes, [&](const physics::ConvexShape& shape) {
               return shape.bounds.grown(glm::length(step)).overlaps(part.bounds) &&
                      physics::castShape(shape, -step, part, 0, glm::length(step) / 10).has_value();
             });
    });
  };
  const bool movesPlayer = isAffected(world.player.traveller());
  std::vector<std::pair<const physics::RigidBody*, physics::Traveller>> bodies;
  for (const physics::RigidBody& body : world.bodies.all()) {
    if (isAffected(body)) bodies.emplace_back(&body, body);
  }
  const Level before = level;
  const physics::Traveller player = world.player.traveller();
  if (movesPlayer || !bodies.empty()) {
    // Remove the object first, so that travellers riding down on it do not collide with it.
    level.objects.erase(moved.id);
    world.applyLevelChanges(level);
    if (movesPlayer) world.player.moveWithKinematic(step);
    for (const auto& [body, saved] : bodies) world.bodies.displace(*body, step);
    level = before;
  }
  level.objects.put(moved);
  world.applyLevelChanges(level);

  const auto isCrushed = [&](const auto& body) { return physics::penetratesDeeply(*body.first, world.collisionWorld); };
  if ((!movesPlayer || world.player.hasRoom()) && std::ranges::none_of(bodies, isCrushed)) return true;
  world.applyLevelChanges(before);
  world.player.restore(player);
  for (const auto& [body, saved] : bodies) world.bodies.restore(*body, saved);
  return false;
}

}  // namespace limen::gameplay
