// What of an object is solid, in shapes that any physics engine has.
#pragma once

#include "editor/io/export/portal_clearances.h"

namespace limen::io {

/// In its object's frame.
struct Collider {
  enum class Type { box, sphere, convex, trimesh };

  Type type = Type::box;
  Aabb box;                    ///< of a box or a sphere
  std::vector<Polygon> faces;  ///< of the others
};

const char* nameOf(Collider::Type type);

/// Colliders that are felt, or not, together. Other engines cannot cut a wall as a traveller nears it, so it comes cut.
struct ColliderGroup {
  std::vector<PortalEntrance> plugs;  ///< a traveller in one of these openings passes through it
  std::vector<Collider> colliders;
};

/// That which is always solid comes first.
std::vector<ColliderGroup> piecesOf(const Geometry& geometry, const Object& object,
                                    const std::vector<PortalClearance>& ways);

}  // namespace limen::io
