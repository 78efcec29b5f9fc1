#include "editor/engine/geometry/geometry.h"

#include <algorithm>
#include <utility>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// A cache key, equal for objects whose uncut solids are equal.
std::string shapeKey(const Object& object) {
  const Aabb box = object.shape == Shape::mesh ? localBoundsOf(object) : Aabb{{}, object.size};
  std::string key;
  const auto append = [&](const auto&... values) {
    (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  };
  append(object.shape, box.min, box.max, object.thickness, object.steps, object.sides, object.taper, object.cut);
  return key;
}

/// Whether a change leaves the object's CSG result valid, and those of the objects that it cuts.
bool hasSameCsgInputs(const Object* old, const Object* now) {
  const auto isSolid = [](const Object* object) {
    return object && !object->isEffectVolume() && object->shape != Shape::mesh;
  };
  return isSolid(old) && isSolid(now) && old->space == now->space && old->position == now->position &&
         old->rotation == now->rotation && old->body.has_value() == now->body.has_value() &&
         old->cutTargets == now->cutTargets && shapeKey(*old) == shapeKey(*now);
}

/// An estimate, assuming that it overlaps no other cut.
std::size_t polygonsAddedBy(const Object& cut) {
  constexpr std::size_t kPerFace = 4;
  std::size_t faces = 0;
  for (const Solid& solid : solidsOf(cut)) faces += solid.faces.size();
  return kPerFace * faces;
}

template <class T>
std::vector<const T*> inLevelOrder(const Table<T>& table, const std::vector<Id>& ids) {
  std::vector<std::pair<std::int64_t, const T*>> ranked;
  ranked.reserve(ids.size());
  for (const Id& id : ids) ranked.emplace_back(table.rank(id), table.find(id));
  std::ranges::sort(ranked);
  std::vector<const T*> entries(ranked.size());
  std::ranges::transform(ranked, entries.begin(), [](const auto& pair) { return pair.second; });
  return entries;
}

std::vector<Id> overlapping(const IdBvh& tree, const Aabb& box) {
  std::vector<Id> ids;
  tree.query([&](const Aabb& bounds) { return bounds.overlaps(box); }, [&](const Id& id) { ids.push_back(id); });
  return ids;
}

}  // namespace

const Id& Geometry::effectiveLinkOf(const Portal& portal) const {
  const auto found = linkOverrides_.find(portal.id);
  return found == linkOverrides_.end() ? activeLinkOf(portal) : found->second;
}

Changes Geometry::update(const Level& level) {
  Changes changes = changesBetween(level_, level);
  const Level before = std::exchange(level_, level);

  level_.portals.forEachChangeSince(before.portals, [&](const Portal* old, const Portal* now) {
    if (old && (!now || now->space != old->space)) spaces_[old->space].portals.erase(old->id);
    if (now)
      spaces_[now->space].portals.put(
          now->id, Aabb{now->position, now->position}.grown(glm::length(now->size) / 2 + kFlushTolerance));
  });

  std::vector<const Object*> cuts;
  level_.objects.forEachChangeSince(before.objects, [&](const Object* old, const Object* now) {
    if (hasSameCsgInputs(old, now)) return;
    if (old) {
      const bool keepsHoles = now && !now->cut && restPositions_.contains(old->id);
      if (!keepsHoles) csgById_.erase(old->id);
      if (!now || now->space != old->space || now->isEffectVolume()) spaces_[old->space].objects.erase(old->id);
      if (old->isEffectVolume()) spaces_[old->space].effectVolumes.erase(old->id);
      if (old->cut) spaces_[old->space].cuts.erase(old->id);
      if (old->cut) cuts.push_back(old);
    }
    if (now) {
      const Aabb bounds = limen::boundsOf(*now);
      (now->isEffectVolume() ? spaces_[now->space].effectVolumes : spaces_[now->space].objects).put(now->id, bounds);
      if (now->cut) spaces_[now->space].cuts.put(now->id, bounds);
      if (now->cut) cuts.push_back(now);
    }
  });
  // A cut with no target list does not hole kinematic objects, so editing a rule can open or close holes.
  std::vector<Id> reshaped;
  if (std::ranges::count(changes, Kind::rule, &Ref::kind) > 0) {
    const std::set<Id> wasKinematic = std::exchange(kinematic_, movingObjectsOf(level_));
    std::ranges::set_symmetric_difference(wasKinematic, kinematic_, std::back_inserter(reshaped));
  }
  if (before.objects.empty()) return changes;
  for (const Object* cut : cuts) std::ranges::move(objectsTouchedBy(*cut), std::back_inserter(reshaped));
  if (reshaped.empty()) return changes;

  for (const Id& id : reshaped) {
    const Object* object = level_.objects.find(id);
    if (!object || !canBeCut(*object)) continue;
    csgById_.erase(id);
    changes.push_back({Kind::object, id});
  }
  std::ranges::sort(changes);
  changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
  return changes;
}

void Geometry::freezeHolesOfMovingObjects() {
  for (const Id& id : kinematic_) {
    if (const Object* object = level_.objects.find(id)) restPositions_.try_emplace(id, object->position);
  }
}

std::size_t Geometry::estimateCsgPolygons(const Level& level, std::size_t limit) const {
  std::set<Id> reshaped;
  std::vector<std::pair<const Object*, Aabb>> newCuts;
  level.objects.forEachChangeSince(level_.objects, [&](const Object* old, const Object* now) {
    if (hasSameCsgInputs(old, now)) return;
    if (now) reshaped.insert(now->id);
    if (now && now->cut) newCuts.emplace_back(now, limen::boundsOf(*now));
    for (const Object* cut : {old, now}) {
      if (!cut || !cut->cut) continue;
      for (Id& id : overlapping(bvhsOf(cut->space).objects, limen::boundsOf(*cut))) reshaped.insert(std::move(id));
    }
  });
  std::size_t polygons = 0;
  for (const Id& id : reshaped) {
    const Object* object = level.objects.find(id);
    if (!object || !canBeCut(*object) || polygons > limit) continue;
    const Aabb bounds = limen::boundsOf(*object);
    std::size_t estimate = 0;
    for (const Id& cut : overlapping(bvhsOf(object->space).cuts, bounds)) {
      if (estimate <= limit) estimate += polygonsAddedBy(*level_.objects.find(cut));
    }
    for (const auto& [cut, cutBounds] : newCuts) {
      if (estimate <= limit && cutBounds.overlaps(bounds) && cut->space == object->space)
        estimate += polygonsAddedBy(*cut);
    }
    // Overlapping cuts make far more polygons than that estimate, so the size of the last CSG result counts too.
    const auto csg = csgById_.find(id);
    const Object* old = level_.objects.find(id);
    const bool isCut = csg != csgById_.end() && !overlapping(bvhsOf(old->space).cuts, limen::boundsOf(*old)).empty();
    polygons += std::max(estimate, isCut ? csg->second->surface.size() : 0);
  }
  return polygons;
}

std::shared_ptr<const CsgResult> Geometry::csgOf(const Object& object, const std::stop_token& stop) const {
  std::shared_ptr<const CsgResult>& csg = csgById_[object.id];
  if (csg) return csg;
  const std::vector<Solid> holes = localCutSolidsOf(object);
  if (holes.empty()) return csg = sharedCsg(object);
  return csg = std::make_shared<const CsgResult>(evaluateCsg(solidsOf(object), holes, stop));
}

std::shared_ptr<const CsgResult> Geometry::sharedCsg(const Object& object) const {
  // Resizing by dragging leaves many expired cache entries.
  if (csgByShape_.size() > 2 * level_.objects.size() + 256) {
    std::erase_if(csgByShape_, [](const auto& pair) { return pair.second.expired(); });
  }
  std::weak_ptr<const CsgResult>& cached = csgByShape_[shapeKey(object)];
  std::shared_ptr<const CsgResult> csg = cached.lock();
  if (!csg) cached = csg = std::make_shared<const CsgResult>(evaluateCsg(solidsOf(object)));
  return csg;
}

Object Geometry::atFrozenPosition(Object object) const {
  if (const auto rest = restPositions_.find(object.id); rest != restPositions_.end()) object.position = rest->second;
  return object;
}

std::vector<const Object*> Geometry::cutsOf(const Object& object) const {
  const IdBvh& tree = bvhsOf(object.space).cuts;
  if (!canBeCut(object) || tree.bounds().empty()) return {};
  const Object resting = atFrozenPosition(object);
  const Aabb bounds = limen::boundsOf(resting).grown(-kEpsilon);
  std::vector<const Object*> cuts = inLevelOrder(level_.objects, overlapping(tree, bounds));
  // A kinematic object keeps the holes that it had at rest, wherever the cuts have moved since.
  if (restPositions_.contains(object.id)) {
    std::erase_if(cuts, [&](const Object* cut) { return restPositions_.contains(cut->id); });
    for (const Id& id : kinematic_) {
      const Object* cut = level_.objects.find(id);
      if (cut && cut->cut && limen::boundsOf(atFrozenPosition(*cut)).overlaps(bounds)) cuts.push_back(cut);
    }
  }
  std::erase_if(cuts, [&](const Object* cut) { return !cutApplies(*cut, resting, kinematic_.contains(object.id)); });
  return cuts;
}

std::vector<Id> Geometry::objectsTouchedBy(const Object& cut) const {
  std::vector<Id> ids = overlapping(bvhsOf(cut.space).objects, limen::boundsOf(cut));
  for (const Id& id : cut.cutTargets.value_or(std::vector<Id>())) {
    if (restPositions_.contains(id) && level_.objects.contains(id)) ids.push_back(id);
  }
  return ids;
}

std::vector<Solid> Geometry::localCutSolidsOf(const Object& object) const {
  std::vector<Solid> holes;
  for (const Object* cut : cutsOf(object)) {
    const glm::dmat4 toObject = glm::inverse(poseOf(atFrozenPosition(object))) *
                                poseOf(restPositions_.contains(object.id) ? atFrozenPosition(*cut) : *cut);
    for (const Solid& solid : solidsOf(*cut)) holes.push_back(transformed(solid, toObject));
  }
  return holes;
}

std::vector<const Object*> Geometry::objectsIn(const Id& space, const Aabb& box) const {
  return inLevelOrder(level_.objects, overlapping(bvhsOf(space).objects, box));
}

std::vector<const Object*> Geometry::objectsAlong(const Id& space, const glm::dvec3& origin,
                                                  const glm::dvec3& direction, double maxDistance) const {
  std::vector<const Object*> objects;
  bvhsOf(space).objects.query([&](const Aabb& bounds) { return rayIntersects(bounds, origin, direction, maxDistance); },
                              [&](const Id& id) { objects.push_back(level_.objects.find(id)); });
  return objects;
}

std::vector<const Portal*> Geometry::portalsOf(const Id& space) const {
  return portalsOf(space, [](const Aabb& /*box*/) { return true; });
}

std::vector<const Portal*> Geometry::portalsOf(const Id& space, const std::function<bool(const Aabb&)>& accepts) const {
  std::vector<Id> ids;
  bvhsOf(space).portals.query(accepts, [&](const Id& id) { ids.push_back(id); });
  return inLevelOrder(level_.portals, ids);
}

std::vector<const Object*> Geometry::wireframeObjectsOf(const Id& space) const {
  const SpaceBvhs& bvhs = bvhsOf(space);
  std::vector<Id> ids = overlapping(bvhs.cuts, bvhs.cuts.bounds());
  std::ranges::move(overlapping(bvhs.effectVolumes, bvhs.effectVolumes.bounds()), std::back_inserter(ids));
  return inLevelOrder(level_.objects, ids);
}

Aabb Geometry::boundsOf(const Id& space) const { return bvhsOf(space).objects.bounds(); }

const Geometry::SpaceBvhs& Geometry::bvhsOf(const Id& space) const {
  static const SpaceBvhs empty;
  const auto found = spaces_.find(space);
  return found == spaces_.end() ? empty : found->second;
}

}  // namespace limen::inline geometry
