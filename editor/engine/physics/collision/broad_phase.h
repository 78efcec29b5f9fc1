// Travellers, and the broad phase that finds their neighbours, through portals too.
#pragma once

#include <memory>

#include "editor/engine/physics/collision/collision_regions.h"

namespace limen::physics {

/// The player or a body.
struct Traveller {
  TravellerTransform transform;
  TravellerTransform previous;  ///< one tick ago
  glm::dvec3 velocity{0};
  double mass = 0;                       ///< at scale 1
  std::vector<ConvexShape> shapes;       ///< in its space
  std::vector<CollisionRegion> regions;  ///< everything it may touch in the next tick
  std::size_t index = 0;                 ///< in the broad phase
  bool needsWake = false;                ///< disturbed in this tick, so it must wake

  void beginTick();
};

/// Another traveller, as it appears in the space of the one that queried.
struct Neighbour {
  Traveller* traveller = nullptr;
  MovingTransform warp;  ///< from its space to the querying traveller's
  bool isWarped = false;
  /// Its shapes, if they had to be warped, or opened behind the portals that it carries.
  std::optional<std::vector<ConvexShape>> ownShapes;

  const std::vector<ConvexShape>& shapes() const { return ownShapes ? *ownShapes : traveller->shapes; }
  /// Whether a point in `transform`'s space is the same location for both travellers, once portals are followed.
  bool sharesPoint(const TravellerTransform& transform, const glm::dvec3& point) const;
};

class BroadPhase {
 public:
  explicit BroadPhase(const CollisionWorld& collisionWorld);
  ~BroadPhase();

  /// Assigns the traveller's index. Its address must stay the same.
  void add(Traveller& traveller);
  /// Call whenever the traveller's regions have changed.
  void update(Traveller& traveller);

  /// The other travellers in these regions, by index, except those set in `skip`. One may appear with several warps.
  std::vector<Neighbour> findNeighbours(const Traveller& self, const std::vector<CollisionRegion>& regions,
                                        const std::vector<bool>& skip = {}) const;
  /// Visits each region that overlaps a copy of a box, with the offset of that copy.
  void forEachIn(const CollisionSpace& space, const Aabb& box,
                 const std::function<void(Traveller&, const CollisionRegion&, const glm::dvec3&)>& visit) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::physics
