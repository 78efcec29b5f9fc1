#include "editor/scene/still_scene.h"

#include "editor/geometry/models.h"
#include "editor/level/rule_effects.h"
#include "editor/scene/play_scene.h"

namespace limen {

StillScene stillSceneOf(const Level& level) {
  const Geometry geometry(atStart(level));
  bool hasBodies = false;
  geometry.level().objects.forEach([&](const Object& object) { hasBodies = hasBodies || object.body; });
  if (!hasBodies || level.portals.empty()) return {LevelScene(geometry)};

  std::vector<BodyPlacement> placements = Simulation(geometry, spawnOf(level)).placements(1);
  std::erase_if(placements, [](const BodyPlacement& placement) { return placement.slices.empty(); });
  std::set<Ref> sliced;
  for (const BodyPlacement& placement : placements) sliced.insert({Kind::object, placement.id});
  StillScene still{LevelScene(geometry, {.filter = [sliced](const Ref& ref) { return !sliced.contains(ref); }})};
  for (const BodyPlacement& placement : placements) {
    const Object& object = *geometry.level().objects.find(placement.id);
    render::Instance instance = still.scene.instanceOf(geometry, object);
    instance.pose = fitOf(object);
    still.bodiesInPortals.push_back(moverOf(still.scene, std::move(instance), placement));
  }
  return still;
}

}  // namespace limen
