// One space as travellers meet it: its portal sides, its gravity and how it wraps.
#pragma once

#include "editor/engine/physics/collision/portal_side.h"

namespace limen::physics {

struct GravityVolume {
  explicit GravityVolume(const Volume& volume);

  glm::dmat4 toLocal;
  glm::dvec3 size;
  Aabb bounds;
  glm::dvec3 gravity;  ///< in its space

  bool operator==(const GravityVolume&) const = default;
};

struct CollisionSpace {
  Id id;
  glm::dvec3 gravity{0};
  std::size_t index = 0;
  std::vector<const PortalSide*> sides;
  Aabb bounds;         ///< of its objects and portals
  double maxStep = 0;  ///< the furthest that a point of a kinematic body moves in this tick
  Lattice lattice;
  std::vector<GravityVolume> gravityVolumes;

  /// The copy of each side that is nearest to the point.
  std::vector<const PortalSide*> sidesNear(const glm::dvec3& point) const;
  /// The smallest that holds the point; null if none does.
  const GravityVolume* gravityVolumeAt(const glm::dvec3& point) const;
};

}  // namespace limen::physics
