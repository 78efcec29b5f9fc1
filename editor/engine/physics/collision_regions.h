// What a traveller can touch: that which it would see from its centre, through portals too.
//
// A convex thing reaches each of its points along a straight line from its centre, and such a point lies beyond a
// portal exactly when that line passes the opening. So each portal in reach takes a cone out of the near space and puts
// the far space there. That holes a wall for what comes from the front, and for nothing else.
#pragma once

#include <deque>

#include "editor/engine/physics/traveller_transform.h"

namespace limen::physics {

/// The points behind all its planes. The first is the portal's own.
using Cone = std::vector<Plane>;

/// A part of one space that the traveller reaches. All but the matrices is in that space's coordinates.
struct CollisionRegion {
  const CollisionSpace* site = nullptr;
  const PortalSide* gate = nullptr;  ///< that leads to it; null for the traveller's own space
  std::size_t parent = 0;
  glm::dmat4 warp{1};  ///< from the traveller's space
  glm::dmat4 unwarp{1};
  SweptBounds reach;
  Cone within;
  std::vector<Cone> hidden;  ///< by nearer portals

  /// A gate in reach, with the cone that it takes out of this window unless it is closed.
  struct Opening {
    const PortalSide* gate = nullptr;
    Cone cone;
  };
  std::vector<Opening> openings;
};

/// The traveller's own space first, and each other window after its parent.
std::vector<CollisionRegion> regionsOf(const TravellerTransform& where, const SweptBounds& reach);

/// The static hulls in those windows, with rims and closed portals, all in the traveller's own space.
class StaticColliders {
 public:
  StaticColliders(const CollisionWorld& stage, const std::vector<CollisionRegion>& windows);
  StaticColliders(const StaticColliders&) = delete;
  StaticColliders& operator=(const StaticColliders&) = delete;

  const std::vector<const ConvexShape*>& hulls() const { return hulls_; }

 private:
  void add(const ConvexShape& hull, const CollisionRegion& window, const PortalSide* owner);

  std::vector<const ConvexShape*> hulls_;
  std::deque<ConvexShape> made_;
};

}  // namespace limen::physics
