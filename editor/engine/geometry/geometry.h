// The compiled shapes of a level, kept in step with it.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "editor/engine/geometry/csg_result.h"
#include "editor/engine/geometry/cut_rules.h"
#include "editor/engine/geometry/id_bvh.h"
#include "editor/engine/level/level.h"

namespace limen::inline geometry {

/// By portal, the exit that stands in for its link; an empty id for none.
using LinkOverrides = std::map<Id, Id>;

/// Forms are made when first asked for, so one Geometry must not be used from two threads at once.
class Geometry {
 public:
  Geometry() = default;
  explicit Geometry(const Level& level) { update(level); }

  /// Follows the level. Returns what changed, with the objects that a changed cut reaches or reached.
  Changes update(const Level& level);
  /// About how many polygons the cuts would make of the objects that following the level reshapes. The count ends soon
  /// after `most`.
  std::size_t polygonsToCarve(const Level& level, std::size_t most) const;

  /// For play: from now on, an object that a rule moves keeps the holes that it has in its present place.
  void fixHolesToMovers();

  const Level& level() const { return level_; }

  /// For previews in the editor. Rays and the scene follow them, and the level stays as it is.
  void setLinkOverrides(LinkOverrides links) { linkOverrides_ = std::move(links); }
  const LinkOverrides& linkOverrides() const { return linkOverrides_; }
  /// Where a portal is seen to lead: its override if it has one, and otherwise its presentLinkOf().
  const Id& visibleLinkOf(const Portal& portal) const;
  const Portal* visibleExitOf(const Portal& portal) const { return level_.portals.find(visibleLinkOf(portal)); }

  /// The object must be one of the level's. Uncut objects of the same shape and size share one form.
  /// A cut's own form is that of its hole. Once it has been told to stop, the Geometry is of no use.
  std::shared_ptr<const CsgResult> csgOf(const Object& object, const std::stop_token& stop = {}) const;

  /// The cuts that hole an object, in the level's order.
  std::vector<const Object*> cutsOf(const Object& object) const;
  /// The objects that a cut holes, or would hole if its `only` and the rules allowed, in no order.
  std::vector<Id> objectsReachedBy(const Object& cut) const;

  /// The objects, cuts included but not those that are airy, whose bounds reach into a box, in the level's order.
  std::vector<const Object*> objectsIn(const Id& space, const Aabb& box) const;
  /// Those whose bounds a ray meets within `reach` times its direction, in no order.
  std::vector<const Object*> objectsAlong(const Id& space, const glm::dvec3& origin, const glm::dvec3& direction,
                                          double reach) const;
  /// In the level's order.
  std::vector<const Portal*> portalsOf(const Id& space) const;
  /// Those whose bounds `reaches` accepts. It must also accept every box that encloses such a box.
  std::vector<const Portal*> portalsOf(const Id& space, const std::function<bool(const Aabb&)>& reaches) const;
  /// Its cuts and airy objects, which show by their edges alone.
  std::vector<const Object*> facelessOf(const Id& space) const;
  /// Of its objects and cuts, but not of airy objects.
  Aabb boundsOf(const Id& space) const;

 private:
  struct Contents {
    IdBvh objects;
    IdBvh cuts;
    IdBvh airy;
    IdBvh portals;
  };
  const Contents& contentsOf(const Id& space) const;
  /// The object where it was when its holes were fixed to it.
  Object atRest(Object object) const;
  std::vector<Solid> holesIn(const Object& object) const;
  std::shared_ptr<const CsgResult> sharedForm(const Object& object) const;

  Level level_;
  LinkOverrides linkOverrides_;
  std::unordered_map<Id, Contents> spaces_;
  std::set<Id> movers_;  // the objects that rules move
  std::unordered_map<Id, glm::dvec3> restPositions_;
  mutable std::unordered_map<Id, std::shared_ptr<const CsgResult>> forms_;
  mutable std::unordered_map<std::string, std::weak_ptr<const CsgResult>> formsByShape_;
};

}  // namespace limen::inline geometry
