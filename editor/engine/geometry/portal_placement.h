// Finds room for a portal on the surfaces that take one from the portal gun.
#pragma once

#include <set>

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

struct PlacementOptions {
  glm::dvec2 size{0};
  glm::dvec3 up{0, 1, 0};  ///< in the hit's space; it need not lie in the surface
  std::set<Id> unfit;      ///< objects that take none, whatever their material
  Id replaced;             ///< a portal that is in nobody's way
};

/// The pose nearest to a hit at which a rectangle lies wholly on such surfaces, clear of solids and other portals.
/// The failure is for the player to read.
Result<glm::dmat4> fitPortal(const Geometry& geometry, const RayHit& hit, const PlacementOptions& fitting);

}  // namespace limen::inline geometry
