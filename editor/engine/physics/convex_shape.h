// The convex shapes that collide, and the box that says how far a traveller reaches.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::physics {

/// A polyhedron, or with a radius a ball or a capsule around its corners.
struct ConvexShape {
  Solid solid;  ///< of a round hull only to cut it with, and then it may be missing
  std::vector<glm::dvec3> corners;
  std::vector<glm::dvec3> edgeDirections;  ///< each once
  double radius = 0;
  Aabb bounds;
  bool isSheet = false;  ///< one triangle of a mesh; its first face lies in front, its second behind

  bool isRound() const { return radius > 0; }
  /// How far it extends along a direction of length 1.
  double extent(const glm::dvec3& direction) const;
};

ConvexShape hullOf(Solid solid);
ConvexShape roundHull(std::vector<glm::dvec3> core, double radius);

/// A triangle made just thick enough to be a solid.
ConvexShape sheetOf(const Polygon& triangle);

/// In the object's own frame. A mesh that collides by its triangles gets its hull, as it does when it is a body.
std::vector<ConvexShape> hullsOf(const Object& object, const std::vector<Solid>& solids);

/// The matrix may move, turn and scale uniformly.
void carry(ConvexShape& hull, const glm::dmat4& matrix);

/// A rounded box about a traveller's centre, drawn out along the step that it is about to take.
struct SweptBounds {
  glm::dvec3 centre{0};
  glm::dmat3 halfAxes{0};
  double radius = 0;
  glm::dvec3 step{0};

  double extent(const glm::dvec3& direction) const;
  Aabb bounds() const;
};

SweptBounds carried(const SweptBounds& reach, const glm::dmat4& matrix);

}  // namespace limen::physics
