// A level's CSG results and spatial indices, updated incrementally.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "editor/engine/geometry/csg_result.h"
#include "editor/engine/geometry/cut_rules.h"
#include "editor/engine/geometry/id_bvh.h"
#include "editor/engine/level/level_diff.h"
#include "editor/engine/level/motion_hierarchy.h"

namespace limen::inline geometry {

/// Maps a portal to the exit that replaces its link; an empty id means unlinked.
using LinkOverrides = std::map<Id, Id>;

/// CSG results are computed lazily, so one Geometry must not be used from two threads at once.
class Geometry {
 public:
  Geometry() = default;
  explicit Geometry(const Level& level) { update(level); }

  /// Returns the changed entries, plus the objects that a changed cut overlaps or used to overlap.
  Changes update(const Level& level) { return update(LevelDiff(level_, level)); }
  /// Here and below, the diff must start from level().
  Changes update(const LevelDiff& diff);
  /// Estimates how many polygons update(diff) would make CSG recompute. Counting stops soon after `limit`.
  std::size_t estimateCsgPolygons(const LevelDiff& diff, std::size_t limit) const;

  /// For play: the objects that count as moving now stay so, whatever rules remove from the level.
  void beginPlay() { isInPlay_ = true; }
  /// For play: an object or a portal is elsewhere than the level has it. Every query then returns a copy of it at that
  /// pose, whose address stays the same. Returns the objects whose holes have changed.
  std::vector<Id> setDisplacement(const Ref& ref, const glm::dmat4& transform);
  /// The objects whose holes have changed since beginPlay().
  const std::set<Id>& reshapedInPlay() const { return reshapedInPlay_; }
  bool movesInPlay(const Id& object) const { return movingObjects_.contains(object); }

  const Level& level() const { return level_; }
  /// The level's entries, displaced; null if it has none of that id.
  const Object* findObject(const Id& id) const { return current(level_.objects.find(id)); }
  const Portal* findPortal(const Id& id) const { return current(level_.portals.find(id)); }

  /// For previews in the editor. They affect raycasts and the scene, but not the level.
  void setLinkOverrides(LinkOverrides links) { linkOverrides_ = std::move(links); }
  const LinkOverrides& linkOverrides() const { return linkOverrides_; }
  /// The portal's override if it has one, and otherwise its current link.
  const Id& effectiveLinkOf(const Portal& portal) const;
  const Portal* effectiveExitOf(const Portal& portal) const { return findPortal(effectiveLinkOf(portal)); }
  /// The same for sight and light. An open mirror is its own exit.
  const Id& visibleLinkOf(const Portal& portal) const {
    return portal.isMirror && !portal.closed ? portal.id : effectiveLinkOf(portal);
  }
  const Portal* visibleExitOf(const Portal& portal) const { return findPortal(visibleLinkOf(portal)); }

  /// The object must belong to the level. Objects of equal shape, size and cuts share one result. A cut's result is the
  /// shape of its hole. The Geometry is invalid once `stop` is requested.
  std::shared_ptr<const CsgResult> csgOf(const Object& object, const std::stop_token& stop = {}) const;

  /// The cuts that apply to an object, in level order.
  std::vector<const Object*> cutsOf(const Object& object) const;

  /// The objects whose bounds overlap a box, in level order. Includes cuts, but not effect volumes.
  std::vector<const Object*> objectsIn(const Id& space, const Aabb& box) const;
  /// The same for a conservative test of bounds. Of more than `limit`, it gives roughly those nearest to `from`.
  std::vector<const Object*> objectsIn(const Id& space, const std::function<bool(const Aabb&)>& accepts,
                                       const glm::dvec3& from, std::size_t limit) const;
  /// The objects whose bounds a ray hits within `maxDistance` (in lengths of `direction`), in no order.
  std::vector<const Object*> objectsAlong(const Id& space, const glm::dvec3& origin, const glm::dvec3& direction,
                                          double maxDistance) const;
  /// In level order.
  std::vector<const Portal*> portalsOf(const Id& space) const;
  /// The portals for whose bounds `accepts` is true. It is also called on BVH nodes, so it must be conservative.
  std::vector<const Portal*> portalsOf(const Id& space, const std::function<bool(const Aabb&)>& accepts) const;
  /// The space's cuts, effect volumes and invisible objects, which the editor draws as edges only.
  std::vector<const Object*> wireframeObjectsOf(const Id& space) const;
  /// Includes cuts, but not effect volumes.
  Aabb boundsOf(const Id& space) const;

  // The queries above know only the entries themselves. These lead to their copies in a space that wraps.
  const Lattice& latticeOf(const Id& space) const { return bvhsOf(space).lattice; }
  /// The bounds of what repeats: the space's objects and portals.
  Aabb contentBoundsOf(const Id& space) const;
  /// Calls `visit(offset)` for each copy of the space's contents that overlaps a box.
  template <class Visit>
  void forEachCopyIn(const Id& space, const Aabb& box, Visit&& visit) const {
    const Lattice& lattice = latticeOf(space);
    lattice.forEachOverlap(lattice.isPeriodic() ? contentBoundsOf(space) : Aabb(), box, visit);
  }

 private:
  struct SpaceBvhs {
    IdBvh objects;
    IdBvh cuts;
    IdBvh restingCuts;  // where the level has them
    IdBvh undrawn;      // effect volumes and invisible objects
    IdBvh portals;
    Lattice lattice;
  };
  const SpaceBvhs& bvhsOf(const Id& space) const;
  const Object* current(const Object* object) const;
  const Portal* current(const Portal* portal) const;
  template <class T>
  std::vector<const T*> inLevelOrder(const Table<T>& table, const std::vector<Id>& ids) const;
  /// Each takes an entry of the level, displaces it, and puts it in its BVHs.
  void place(const Object& object);
  void place(const Portal& portal);
  /// Drops the CSG results of the objects that the cut overlaps now, and of its moving targets. Appends those objects.
  void invalidateAround(const Object& cut, std::vector<Id>& reshaped);
  struct LocalCut {
    const Object* object;
    glm::dmat4 pose;  // in the frame of the object that it cuts
  };
  std::vector<LocalCut> localCutsOf(const Object& object) const;
  /// The cuts of other cells that reach an object.
  void addCopiedCuts(const Object& object, std::vector<LocalCut>& cuts) const;

  Level level_;
  LinkOverrides linkOverrides_;
  std::unordered_map<Id, SpaceBvhs> spaces_;
  std::set<Id> movingObjects_;
  bool isInPlay_ = false;
  std::map<Ref, glm::dmat4> displacements_;
  std::unordered_map<Id, Object> displacedObjects_;
  std::unordered_map<Id, Portal> displacedPortals_;
  std::set<Id> reshapedInPlay_;
  mutable std::unordered_map<Id, std::shared_ptr<const CsgResult>> csgById_;
  mutable std::unordered_map<std::string, std::weak_ptr<const CsgResult>> csgByShape_;
};

}  // namespace limen::inline geometry
