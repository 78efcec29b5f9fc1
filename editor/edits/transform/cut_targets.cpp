#include "editor/edits/transform/cut_targets.h"

#include "editor/engine/geometry/cut_rules.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/warp.h"
#include "renderer/core/bvh.h"

namespace limen::inline edits {
namespace {

bool sharesVolume(const Object& cut, const Object& object) {
  if (cut.space != object.space || !boundsOf(cut).grown(-kEpsilon).overlaps(boundsOf(object))) return false;
  const glm::dmat4 toObject = glm::inverse(poseOf(object)) * poseOf(cut);
  const std::vector<Solid> solids = solidsOf(object);
  for (const Solid& own : solidsOf(cut)) {
    const Solid hole = transformed(own, toObject);
    for (Solid common : solids) {
      for (const Polygon& side : hole.faces) common = clipped(common, side.plane);
      if (!common.faces.empty()) return true;
    }
  }
  return false;
}

bool isAutomaticTarget(const Object& cut, const Object& object, const std::set<Id>& movingIds) {
  if (!canBeCut(object) || object.body() || movingIds.contains(object.id)) return false;
  // Stairs and ramps usually lead into an opening, and are not meant to be cut by it.
  if (object.shape() == Shape::stairs || object.shape() == Shape::ramp) return false;
  return sharesVolume(cut, object) && !liesInside(object, cut);
}

void sortInLevelOrder(const Level& level, std::vector<Id>& ids) {
  std::ranges::sort(ids, {}, [&](const Id& id) { return level.objects.rank(id); });
}

bool wasMovedOrReshaped(const Object& before, const Object& after) {
  return before.space != after.space || before.position != after.position || before.rotation != after.rotation ||
         !haveSameShape(before, after);
}

}  // namespace

void assignCutTargets(const Level& level, Object& cut, const Id& host) {
  const std::set<Id> movingIds = movingObjectsOf(level);
  std::vector<Id> targets;
  level.objects.forEach([&](const Object& object) {
    if (object.id == host ? canBeCut(object) : isAutomaticTarget(cut, object, movingIds)) targets.push_back(object.id);
  });
  sortInLevelOrder(level, targets);
  cut.edit().cutTargets = std::move(targets);
}

void retargetMovedCuts(const Level& before, Level& after, const Selection& edited) {
  const Table<Object> objects = after.objects;
  const auto hasChanged = [&](const Id& id) {
    return before.objects.contains(id) && objects.contains(id) &&
           wasMovedOrReshaped(*before.objects.find(id), *objects.find(id));
  };
  std::vector<const Object*> cuts;
  renderer::DynamicBvh cutBoxes;
  for (const Ref& ref : edited) {
    const Object* cut = ref.kind == Kind::object ? objects.find(ref.key) : nullptr;
    if (!cut || !cut->cut() || !cut->cutTargets() || !hasChanged(cut->id) ||
        std::ranges::any_of(*cut->cutTargets(), hasChanged))
      continue;
    cutBoxes.put(static_cast<int>(cuts.size()), boundsOf(*cut));
    cuts.push_back(cut);
  }
  if (cuts.empty()) return;
  cutBoxes.rebuildIfNeeded();

  const std::set<Id> movingIds = movingObjectsOf(after);
  std::map<const Object*, std::vector<Id>> newTargets;
  objects.forEach([&](const Object& object) {
    const Aabb bounds = boundsOf(object);
    const auto addIfNew = [&](const Object& cut) {
      if (std::ranges::count(*cut.cutTargets(), object.id) > 0 || !isAutomaticTarget(cut, object, movingIds)) return;
      // An object that already overlapped the cut was left out on purpose.
      const Object* old = before.objects.find(object.id);
      if (!old || !sharesVolume(*before.objects.find(cut.id), *old)) newTargets[&cut].push_back(object.id);
    };
    cutBoxes.query([&](const Aabb& box) { return box.overlaps(bounds); }, [&](int index) { addIfNew(*cuts[index]); });
  });
  for (auto& [cut, targets] : newTargets) {
    for (const Id& id : *cut->cutTargets()) {
      if (const Object* object = objects.find(id); object && sharesVolume(*cut, *object)) targets.push_back(id);
    }
    sortInLevelOrder(after, targets);
    after.objects.edit(cut->id, [&only = targets](Object& changed) { changed.edit().cutTargets = std::move(only); });
  }
}

}  // namespace limen::inline edits
