// An object's colliders, as shapes that any physics engine supports.
#pragma once

#include "editor/io/export/portal_clearances.h"

namespace limen::io {

/// In its object's local coordinates.
struct Collider {
  enum class Type { box, sphere, convex, trimesh };

  Type type = Type::box;
  Aabb box;                    ///< of a box or a sphere
  std::vector<Polygon> faces;  ///< of a convex hull or a triangle mesh
};

const char* nameOf(Collider::Type type);

/// Colliders that are enabled or disabled together. Other engines cannot cut a wall at run time, so it is pre-split.
struct ColliderGroup {
  std::vector<PortalEntrance> plugs;  ///< a traveller in one of these openings passes through the group
  std::vector<Collider> colliders;
};

/// The group that is always solid comes first.
std::vector<ColliderGroup> colliderGroupsOf(const Geometry& geometry, const Object& object,
                                            const std::vector<PortalClearance>& clearances);

}  // namespace limen::io
