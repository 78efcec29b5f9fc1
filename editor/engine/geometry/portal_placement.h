// Finds where a portal from the portal gun fits on a surface.
#pragma once

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

struct PlacementOptions {
  glm::dvec2 size{0};
  glm::dvec3 up{0, 1, 0};                      ///< in the hit's space; it need not lie in the surface
  std::function<bool(const Object&)> accepts;  ///< whether an object may hold it, if its material does
  Id replaced;                                 ///< the portal being replaced, which is not an obstacle
};

/// The pose nearest to a hit at which the portal lies wholly on surfaces that take portals, clear of solids and other
/// portals. The error message is shown to the player.
Result<glm::dmat4> fitPortal(const Geometry& geometry, const RayHit& hit, const PlacementOptions& options);

}  // namespace limen::inline geometry
