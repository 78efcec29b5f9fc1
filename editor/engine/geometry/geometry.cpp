#include "editor/engine/geometry/geometry.h"

#include <algorithm>
#include <utility>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// A cache key, equal for objects whose uncut solids are equal.
std::string shapeKey(const Object& object) {
  const Aabb box = object.shape() == Shape::mesh ? localBoundsOf(object) : Aabb{{}, object.size()};
  std::string key;
  const auto append = [&](const auto&... values) {
    (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  };
  append(object.shape(), box.min, box.max, object.thickness(), object.steps(), object.sides(), object.taper(),
         object.cut());
  if (object.hasCorners()) append(object.height());
  for (const glm::dvec3& vertex : object.vertices()) append(vertex);
  for (const glm::dvec2& corner : object.corners()) append(corner);
  return key;
}

/// The same for a cut at a pose in an object's frame. The pose is rounded, so that the turned copies of a wall and its
/// doorway share a result.
std::string cutKey(const Object& cut, glm::dmat4 pose) {
  for (int column = 0; column < 4; ++column)
    pose[column] = glm::round(pose[column] / (column < 3 ? 1e-8 : kEpsilon)) + 0.0;
  const std::string shape = shapeKey(cut);
  return std::to_string(shape.size()).append(reinterpret_cast<const char*>(&pose), sizeof pose).append(shape);
}

/// Whether a change leaves the object's CSG result valid, and those of the objects that it cuts.
bool hasSameCsgInputs(const Object* old, const Object* now) {
  const auto isSolid = [](const Object* object) {
    return object && !object->isEffectVolume() && object->shape() != Shape::mesh;
  };
  return isSolid(old) && isSolid(now) && old->space == now->space && old->position == now->position &&
         old->rotation == now->rotation && old->body().has_value() == now->body().has_value() &&
         old->cutTargets() == now->cutTargets() && old->isVisible() == now->isVisible() &&
         (!old->cut() || old->surfaces() == now->surfaces()) && shapeKey(*old) == shapeKey(*now);
}

/// An estimate, assuming that it overlaps no other cut.
std::size_t polygonsAddedBy(const Object& cut) {
  constexpr std::size_t kPerFace = 4;
  std::size_t faces = 0;
  for (const Solid& solid : solidsOf(cut)) faces += solid.faces.size();
  return kPerFace * faces;
}

/// Whether a change can alter which objects move in play.
bool affectsMotion(const Object* old, const Object* now) {
  const auto inputsOf = [](const Object* object) {
    return std::tuple(object->parent, object->group, object->space, object->hasSpinOrPath(),
                      object->body().has_value());
  };
  return !old || !now || inputsOf(old) != inputsOf(now);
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

Changes Geometry::update(const LevelDiff& diff) {
  Changes changes = diff.changes();
  level_ = diff.after();

  std::vector<Id> reshaped;
  for (const auto& [old, now] : diff.spaces()) {
    SpaceBvhs& bvhs = spaces_[now ? now->id : old->id];
    const Lattice lattice = now ? limen::latticeOf(*now) : Lattice();
    if (std::exchange(bvhs.lattice, lattice) == lattice || bvhs.cuts.bounds().empty()) continue;
    for (Id& id : overlapping(bvhs.objects, bvhs.objects.bounds())) {
      csgById_.erase(id);
      reshaped.push_back(std::move(id));
    }
  }
  for (const auto& [old, now] : diff.portals()) {
    if (old && (!now || now->space != old->space)) spaces_[old->space].portals.erase(old->id);
    if (now) place(*now);
  }

  std::vector<const Object*> cuts;
  bool motionChanged =
      std::ranges::any_of(changes, [](const Ref& ref) { return ref.kind == Kind::rule || ref.kind == Kind::group; });
  for (const auto& [old, now] : diff.objects()) {
    motionChanged = motionChanged || affectsMotion(old, now);
    if (hasSameCsgInputs(old, now)) continue;
    if (old) {
      csgById_.erase(old->id);
      if (!now || now->space != old->space || now->isEffectVolume()) spaces_[old->space].objects.erase(old->id);
      if (old->isEffectVolume() || !old->isVisible()) spaces_[old->space].undrawn.erase(old->id);
      if (old->cut()) spaces_[old->space].cuts.erase(old->id);
      if (old->cut()) spaces_[old->space].restingCuts.erase(old->id);
      if (old->cut()) cuts.push_back(old);
    }
    if (now) place(*now);
    if (now && now->cut()) spaces_[now->space].restingCuts.put(now->id, limen::boundsOf(*now));
    if (now && now->cut()) cuts.push_back(now);
  }
  // A cut with no target list does not hole moving objects, and their textures are mapped in their own frame.
  if (motionChanged && !isInPlay_) {
    const std::set<Id> wasMoving = std::exchange(movingObjects_, movingObjectsOf(level_));
    std::ranges::set_symmetric_difference(wasMoving, movingObjects_, std::back_inserter(reshaped));
    for (const Id& id : reshaped) csgById_.erase(id);
  }
  if (diff.before().objects.empty()) return changes;
  for (const Object* cut : cuts) invalidateAround(*cut, reshaped);
  if (reshaped.empty()) return changes;

  for (const Id& id : reshaped) {
    if (level_.objects.contains(id)) changes.push_back({Kind::object, id});
  }
  std::ranges::sort(changes);
  changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
  return changes;
}

std::vector<Id> Geometry::setDisplacement(const Ref& ref, const glm::dmat4& transform) {
  displacements_[ref] = transform;
  std::vector<Id> reshaped;
  if (const Portal* portal = ref.kind == Kind::portal ? level_.portals.find(ref.key) : nullptr) place(*portal);
  if (const Object* object = ref.kind == Kind::object ? level_.objects.find(ref.key) : nullptr) {
    // A moving object keeps its holes.
    const auto staysPut = [&](const Id& id) { return !movesInPlay(id); };
    const bool movesHoles =
        object->cut() && (!object->cutTargets() || std::ranges::any_of(*object->cutTargets(), staysPut));
    if (movesHoles) invalidateAround(*object, reshaped);
    place(*object);
    if (movesHoles) invalidateAround(*object, reshaped);
  }
  return reshaped;
}

void Geometry::place(const Object& object) {
  if (const auto found = displacements_.find(refOf(object)); found != displacements_.end())
    displacedObjects_[object.id] = displaced(object, {object.space, found->second});
  const Aabb bounds = limen::boundsOf(*current(&object));
  SpaceBvhs& bvhs = spaces_[object.space];
  if (!object.isEffectVolume()) bvhs.objects.put(object.id, bounds);
  if (object.isEffectVolume() || (!object.isVisible() && !object.cut())) bvhs.undrawn.put(object.id, bounds);
  if (object.cut()) bvhs.cuts.put(object.id, bounds);
}

void Geometry::place(const Portal& portal) {
  if (const auto found = displacements_.find(refOf(portal)); found != displacements_.end())
    displacedPortals_[portal.id] = displaced(portal, {portal.space, found->second});
  const glm::dvec3& centre = current(&portal)->position;
  spaces_[portal.space].portals.put(portal.id,
                                    Aabb{centre, centre}.grown(glm::length(portal.size) / 2 + kFlushTolerance));
}

void Geometry::invalidateAround(const Object& cut, std::vector<Id>& reshaped) {
  std::vector<Id> ids;
  const Aabb bounds = limen::boundsOf(*current(&cut));
  forEachCopyIn(cut.space, bounds, [&](const glm::dvec3& offset) {
    std::ranges::move(overlapping(bvhsOf(cut.space).objects, bounds.moved(-offset)), std::back_inserter(ids));
  });
  for (const Id& id : cut.cutTargets().value_or(std::vector<Id>())) {
    if (movesInPlay(id)) ids.push_back(id);
  }
  for (Id& id : ids) {
    const Object* object = level_.objects.find(id);
    if (!object || !canBeCut(*object)) continue;
    csgById_.erase(id);
    if (isInPlay_) reshapedInPlay_.insert(id);
    reshaped.push_back(std::move(id));
  }
}

const Object* Geometry::current(const Object* object) const {
  const auto found =
      object && !displacedObjects_.empty() ? displacedObjects_.find(object->id) : displacedObjects_.end();
  return found == displacedObjects_.end() ? object : &found->second;
}

const Portal* Geometry::current(const Portal* portal) const {
  const auto found =
      portal && !displacedPortals_.empty() ? displacedPortals_.find(portal->id) : displacedPortals_.end();
  return found == displacedPortals_.end() ? portal : &found->second;
}

template <class T>
std::vector<const T*> Geometry::inLevelOrder(const Table<T>& table, const std::vector<Id>& ids) const {
  std::vector<std::pair<std::int64_t, const T*>> ranked;
  ranked.reserve(ids.size());
  for (const Id& id : ids) ranked.emplace_back(table.rank(id), current(table.find(id)));
  std::ranges::sort(ranked);
  std::vector<const T*> entries(ranked.size());
  std::ranges::transform(ranked, entries.begin(), [](const auto& pair) { return pair.second; });
  return entries;
}

std::size_t Geometry::estimateCsgPolygons(const LevelDiff& diff, std::size_t limit) const {
  std::set<Id> reshaped;
  std::vector<std::pair<const Object*, Aabb>> newCuts;
  for (const auto& [old, now] : diff.objects()) {
    if (hasSameCsgInputs(old, now)) continue;
    if (now) reshaped.insert(now->id);
    if (now && now->cut()) newCuts.emplace_back(now, limen::boundsOf(*now));
    for (const Object* cut : {old, now}) {
      if (!cut || !cut->cut()) continue;
      for (Id& id : overlapping(bvhsOf(cut->space).objects, limen::boundsOf(*cut))) reshaped.insert(std::move(id));
    }
  }
  std::size_t polygons = 0;
  for (const Id& id : reshaped) {
    const Object* object = diff.after().objects.find(id);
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
  const std::vector<LocalCut> cuts = localCutsOf(object);
  std::string key = shapeKey(object);
  for (const LocalCut& cut : cuts) key.append(cutKey(*cut.object, cut.pose));
  // Resizing by dragging leaves many expired cache entries.
  if (csgByShape_.size() > 2 * level_.objects.size() + 256) {
    std::erase_if(csgByShape_, [](const auto& pair) { return pair.second.expired(); });
  }
  std::weak_ptr<const CsgResult>& cached = csgByShape_[key];
  csg = cached.lock();
  if (csg) return csg;
  std::vector<Solid> holes;
  for (const LocalCut& cut : cuts) {
    for (const Solid& solid : solidsOf(*cut.object)) holes.push_back(transformed(solid, cut.pose));
  }
  cached = csg = std::make_shared<const CsgResult>(evaluateCsg(solidsOf(object), holes, stop));
  return csg;
}

std::vector<const Object*> Geometry::cutsOf(const Object& object) const {
  const IdBvh& tree = bvhsOf(object.space).cuts;
  if (!canBeCut(object) || tree.bounds().empty()) return {};
  if (!movesInPlay(object.id)) {
    std::vector<const Object*> cuts =
        inLevelOrder(level_.objects, overlapping(tree, limen::boundsOf(object).grown(-kEpsilon)));
    std::erase_if(cuts, [&](const Object* cut) { return !cutApplies(*cut, object, false); });
    return cuts;
  }
  // A moving object has the holes that it has in the level, wherever it and the cuts have moved since.
  const Object& resting = *level_.objects.find(object.id);
  const Aabb bounds = limen::boundsOf(resting).grown(-kEpsilon);
  std::vector<const Object*> cuts = inLevelOrder(level_.objects, overlapping(bvhsOf(object.space).restingCuts, bounds));
  for (const Object*& cut : cuts) cut = level_.objects.find(cut->id);
  std::erase_if(cuts, [&](const Object* cut) { return !cutApplies(*cut, resting, true); });
  return cuts;
}

std::vector<Geometry::LocalCut> Geometry::localCutsOf(const Object& object) const {
  std::vector<LocalCut> cuts;
  for (const Object* cut : cutsOf(object)) {
    const Object& resting = movesInPlay(object.id) ? *level_.objects.find(object.id) : object;
    cuts.push_back({cut, glm::inverse(poseOf(resting)) * poseOf(*cut)});
  }
  if (latticeOf(object.space).isPeriodic() && !movesInPlay(object.id)) addCopiedCuts(object, cuts);
  return cuts;
}

void Geometry::addCopiedCuts(const Object& object, std::vector<LocalCut>& cuts) const {
  const IdBvh& tree = bvhsOf(object.space).cuts;
  const Aabb bounds = limen::boundsOf(object).grown(-kEpsilon);
  latticeOf(object.space).forEachOverlap(tree.bounds(), bounds, [&](const glm::dvec3& offset) {
    if (offset == glm::dvec3(0)) return;
    for (const Object* cut : inLevelOrder(level_.objects, overlapping(tree, bounds.moved(-offset)))) {
      Object copy = *cut;
      copy.position += offset;
      if (cutApplies(copy, object, false)) cuts.push_back({cut, glm::inverse(poseOf(object)) * poseOf(copy)});
    }
  });
}

std::vector<const Object*> Geometry::objectsIn(const Id& space, const Aabb& box) const {
  return inLevelOrder(level_.objects, overlapping(bvhsOf(space).objects, box));
}

std::vector<const Object*> Geometry::objectsIn(const Id& space, const std::function<bool(const Aabb&)>& accepts,
                                               const glm::dvec3& from, std::size_t limit) const {
  std::vector<Id> ids;
  bvhsOf(space).objects.query([&](const Aabb& bounds) { return ids.size() < limit && accepts(bounds); },
                              [&](const Id& id) { ids.push_back(id); }, from);
  return inLevelOrder(level_.objects, ids);
}

std::vector<const Object*> Geometry::objectsAlong(const Id& space, const glm::dvec3& origin,
                                                  const glm::dvec3& direction, double maxDistance) const {
  std::vector<const Object*> objects;
  bvhsOf(space).objects.query([&](const Aabb& bounds) { return rayIntersects(bounds, origin, direction, maxDistance); },
                              [&](const Id& id) { objects.push_back(findObject(id)); });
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
  std::ranges::move(overlapping(bvhs.undrawn, bvhs.undrawn.bounds()), std::back_inserter(ids));
  return inLevelOrder(level_.objects, ids);
}

Aabb Geometry::boundsOf(const Id& space) const { return bvhsOf(space).objects.bounds(); }

Aabb Geometry::contentBoundsOf(const Id& space) const {
  Aabb bounds = boundsOf(space);
  bounds.include(bvhsOf(space).portals.bounds());
  return bounds;
}

const Geometry::SpaceBvhs& Geometry::bvhsOf(const Id& space) const {
  static const SpaceBvhs empty;
  const auto found = spaces_.find(space);
  return found == spaces_.end() ? empty : found->second;
}

}  // namespace limen::inline geometry
