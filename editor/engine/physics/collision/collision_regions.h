// The parts of spaces that a traveller can touch: whatever is visible from its centre, through portals too.
//
// Each point of a convex shape lies on a straight line from its centre, and is beyond a portal exactly when that line
// passes through the opening. So each nearby portal replaces a cone of the near space with the far space. This opens a
// hole in the wall only for travellers in front of the portal.
#pragma once

#include "editor/engine/physics/traveller_transform.h"

namespace limen::physics {

/// The points behind all its planes. The first is the portal's own.
using Cone = std::vector<Plane>;

/// The part of one space that a traveller can touch. Except for the matrices, it is in that space's coordinates.
struct CollisionRegion {
  const CollisionSpace* space = nullptr;
  const PortalSide* side = nullptr;  ///< that leads to it; null for the traveller's own space
  std::size_t parent = 0;
  glm::dmat4 warp{1};  ///< from the traveller's space
  glm::dmat4 inverseWarp{1};
  std::optional<glm::dmat4> nextWarp;  ///< one tick later, if a portal on the way moves
  SweptBounds bounds;
  Cone visibleCone;
  std::vector<Cone> occludedCones;  ///< by nearer portals

  /// A portal side within the bounds, and the cone that it removes from this region (empty if it is closed).
  struct Opening {
    const PortalSide* side = nullptr;
    Cone cone;
  };
  std::vector<Opening> openings;

  MovingTransform movingWarp() const { return {warp, nextWarp}; }
};

/// The traveller's own space comes first, and every other region after its parent.
std::vector<CollisionRegion> regionsOf(const TravellerTransform& transform, const SweptBounds& bounds);

/// Appends the kinematic bodies that carry an end of a portal in these regions.
void addPortalCarriers(const std::vector<CollisionRegion>& regions, Crush& bodies);

inline bool extendsPast(const SweptBounds& bounds, const Plane& plane) {
  return bounds.support(plane.normal) > plane.offset;
}

}  // namespace limen::physics
