// What of an object is solid, in shapes that any physics engine has.
#pragma once

#include "editor/export/ways.h"

namespace limen::exports {

/// In its object's frame.
struct Collider {
  enum class Type { box, sphere, convex, trimesh };

  Type type = Type::box;
  Bounds box;                  ///< of a box or a sphere
  std::vector<Polygon> faces;  ///< of the others
};

const char* nameOf(Collider::Type type);

/// Colliders that are felt, or not, together. Other engines cannot cut a wall as a traveller nears it, so it comes cut.
struct Piece {
  std::vector<Entrance> plugs;  ///< a traveller in one of these openings passes through it
  std::vector<Collider> colliders;
};

/// That which is always solid comes first.
std::vector<Piece> piecesOf(const Geometry& geometry, const Object& object, const std::vector<Way>& ways);

}  // namespace limen::exports
