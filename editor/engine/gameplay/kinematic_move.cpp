#include "editor/engine/gameplay/kinematic_move.h"

#include "editor/engine/gameplay/rules/trigger_detector.h"

namespace limen::gameplay {

bool moveKinematic(World& world, const Object& moved) {
  Level level = world.level();
  const Object& object = *level.objects.find(moved.id);
  const glm::dvec3 step = moved.position - object.position;
  const auto goesAlong = [&](const physics::Traveller& traveller) {
    if (object.cut || traveller.where.site->space->id != object.space) return false;
    return std::ranges::any_of(world.stage.hullsOf(object), [&](const physics::ConvexShape& part) {
      return standsOn(traveller, part) || std::ranges::any_of(traveller.hulls, [&](const physics::ConvexShape& hull) {
               return hull.bounds.grown(glm::length(step)).overlaps(part.bounds) &&
                      physics::sweep(hull, -step, part, 0, glm::length(step) / 10).has_value();
             });
    });
  };
  const bool takesPlayer = goesAlong(world.player.self());
  std::vector<std::pair<const physics::RigidBody*, physics::Traveller>> bodies;
  for (const physics::RigidBody& body : world.bodies.all()) {
    if (goesAlong(body)) bodies.emplace_back(&body, body);
  }
  const Level before = level;
  const physics::Traveller player = world.player.self();
  if (takesPlayer || !bodies.empty()) {
    // Without the object, so that what rides down on it does not run into it.
    level.objects.erase(moved.id);
    world.applyLevelChanges(level);
    if (takesPlayer) world.player.shove(step);
    for (const auto& [body, was] : bodies) world.bodies.shove(*body, step);
    level = before;
  }
  level.objects.put(moved);
  world.applyLevelChanges(level);

  const auto isCrushed = [&](const auto& entry) { return physics::isWedged(*entry.first, world.stage); };
  if ((!takesPlayer || world.player.hasRoom()) && std::ranges::none_of(bodies, isCrushed)) return true;
  world.applyLevelChanges(before);
  world.player.restore(player);
  for (const auto& [body, was] : bodies) world.bodies.restore(*body, was);
  return false;
}

}  // namespace limen::gameplay
