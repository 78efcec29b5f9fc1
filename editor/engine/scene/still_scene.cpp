#include "editor/engine/scene/still_scene.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/play_scene.h"

namespace limen::scene {

StillScene stillSceneOf(const Level& level, const SharedBake& bake) {
  const Geometry geometry(withoutAbsentEntries(level));
  bool hasBodies = false;
  geometry.level().objects.forEach([&](const Object& object) { hasBodies = hasBodies || object.body(); });

  std::vector<gameplay::BodyPlacement> placements;
  if (hasBodies && !level.portals.empty()) placements = gameplay::Simulation(geometry, spawnOf(level)).placements(1);
  std::erase_if(placements, [](const gameplay::BodyPlacement& placement) { return placement.clipPlanes.empty(); });
  std::set<Ref> sliced;
  for (const gameplay::BodyPlacement& placement : placements) sliced.insert({Kind::object, placement.id});
  StillScene still{LevelScene(geometry, {.filter = [sliced](const Ref& ref) { return !sliced.contains(ref); }})};
  still.scene.setBake(geometry, bake);
  for (const gameplay::BodyPlacement& placement : placements) {
    const Object& object = *geometry.level().objects.find(placement.id);
    renderer::Instance instance = still.scene.instanceOf(geometry, object);
    instance.pose = modelToObject(object);
    still.bodiesInPortals.push_back(dynamicInstanceOf(still.scene, std::move(instance), placement));
  }
  return still;
}

glm::dmat4 eyePoseAbove(const Level& level, const Spawn& feet) {
  return poseOf(feet.position + upOf(level, feet.space) * level.settings.player.eyeHeight, feet.rotation);
}

}  // namespace limen::scene
