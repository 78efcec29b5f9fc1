// The travellers, and how one finds the others near it, through portals too.
#pragma once

#include <memory>

#include "editor/engine/physics/collision_regions.h"

namespace limen::physics {

/// The player or a body.
struct Traveller {
  TravellerTransform where;
  TravellerTransform before;  ///< a tick ago
  glm::dvec3 velocity{0};
  double mass = 0;                       ///< at scale 1; 0 for the player, whom bodies cannot move
  std::vector<ConvexShape> hulls;        ///< in its space
  std::vector<CollisionRegion> windows;  ///< all that it may reach in the coming tick
  std::size_t number = 0;                ///< in the crowd
  bool pushed = false;                   ///< by the player, in this tick

  void beginTick();
};

/// Another traveller, as it appears in one's own space.
struct Neighbour {
  Traveller* traveller = nullptr;
  glm::dmat4 warp{1};  ///< from its space to one's own
  bool isWarped = false;
  std::vector<ConvexShape> warpedHulls;

  const std::vector<ConvexShape>& hulls() const { return isWarped ? warpedHulls : traveller->hulls; }
  /// Whether both would really be at this point of one's own space, and not in two places that only look the same.
  bool shares(const TravellerTransform& own, const glm::dvec3& point) const;
};

class BroadPhase {
 public:
  explicit BroadPhase(const CollisionWorld& stage);
  ~BroadPhase();

  /// Numbers the traveller, which must stay at its address.
  void add(Traveller& traveller);
  /// Call it whenever the traveller's windows have changed.
  void update(const Traveller& traveller);

  /// The others that reach into these windows, in the order of their numbers. One may appear in several places.
  /// Those that `skip` marks by number are left out.
  std::vector<Neighbour> near(const Traveller& self, const std::vector<CollisionRegion>& windows,
                              const std::vector<bool>& skip = {}) const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace limen::physics
