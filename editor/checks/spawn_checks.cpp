// Checks for a spawn that is missing, inside a solid, or over nothing.
#include "editor/checks/analysis/walkable_floor.h"
#include "editor/checks/checks.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/raycast.h"

namespace limen::checks {
namespace {

void placeSpawn(Level& level) {
  if (level.spaces.empty()) addSpace(level);
  Spawn spawn = spawnOf(level);
  if (!level.spaces.contains(spawn.space)) spawn.space = level.spaces.inOrder().front()->id;
  spawn.position = findStandingPosition(Geometry(level), spawn.space, spawn.position).value_or(spawn.position);
  level.settings.spawn = spawn;
}

/// Moves the spawn to a floor if its space has one, and otherwise adds a floor under it.
void putSpawnOnFloor(Level& level) {
  const Spawn spawn = spawnOf(level);
  if (findStandingPosition(Geometry(level), spawn.space, spawn.position)) return placeSpawn(level);
  Object floor;
  floor.id = "floor";
  floor.space = spawn.space;
  floor.edit().size = glm::dvec3(5, 0.1, 5) * std::ceil(level.settings.player.height);
  const glm::dvec3 up = upOf(level, spawn.space);
  setPose(floor, poseFrom(spawn.position - up * (floor.size().y / 2), rotationBetween({0, 1, 0}, up)));
  addObject(level, floor);
}

bool isInGravityVolume(const Level& level, const Id& space, const glm::dvec3& point) {
  return std::ranges::any_of(level.volumes.inOrder(), [&](const Volume* volume) {
    const glm::dvec3 near = latticeOf(level, space).nearestCopy(point, volume->position);
    return volume->gravity && volume->space == space &&
           Aabb{-volume->size / 2.0, volume->size / 2.0}.contains(transformPoint(glm::inverse(poseOf(*volume)), near));
  });
}

}  // namespace

void checkSpawn(const Level& level, Problems& problems) {
  const auto add = [&](Severity severity, const char* code, const std::string& message) {
    problems.push_back({severity, code, spawnRef(), "spawn", message, {"Place the Spawn", placeSpawn}});
  };
  const std::optional<Spawn>& spawn = level.settings.spawn;
  if (spawn && !spawn->space.empty() && !level.spaces.contains(spawn->space)) {
    add(Severity::error, "missing-space",
        "the spawn is in the space " + inQuotes(spawn->space) + ", which does not exist");
  } else if (level.spaces.empty()) {
    add(Severity::warning, "no-spawn", "the level has no space for play to start in");
  } else if (!spawn) {
    add(Severity::warning, "no-spawn",
        "the level has no spawn, so play starts at the origin of " + inQuotes(spawnOf(level).space));
  }
}

void checkSpawnFloor(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  const Spawn spawn = spawnOf(level);
  const Space* space = level.spaces.find(spawn.space);
  if (!level.settings.spawn || !space) return;
  const glm::dvec3 up = upOf(level, spawn.space);
  const auto add = [&](const char* code, const std::string& message, Fix fix) {
    problems.push_back({Severity::warning, code, spawnRef(), "spawn", message, std::move(fix)});
  };
  if (const Object* solid = penetratedSolid(reachability.geometry(), spawn.space, spawn.position, up)) {
    return add("spawn-in-solid", "the spawn is inside " + inQuotes(solid->id), {"Move to Free Ground", placeSpawn});
  }
  const bool fallsForEver = latticeOf(*space).withoutPeriodicAxes(space->gravity) == glm::dvec3(0);
  if (fallsForEver || isInGravityVolume(level, spawn.space, spawn.position + up * (level.settings.player.height / 2)))
    return;
  // Rigid bodies and portals count as something to land on.
  const Ray down{spawn.position + up * level.settings.player.radius, -up};
  if (raycast(reachability.geometry(), spawn.space, down, {.throughPortals = false, .isPhysical = true}).hit) return;
  add("spawn-over-nothing", "the spawn has nothing under it, so the player falls out of the level",
      {"Put on a Floor", putSpawnOnFloor});
}

}  // namespace limen::checks
