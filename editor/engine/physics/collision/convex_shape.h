// Convex collision shapes, and the swept bounds of a traveller.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::physics {

/// A polyhedron or, with a radius, a sphere or a capsule around its vertices.
struct ConvexShape {
  Solid solid;  ///< optional in a round shape, which uses it only for clipping
  std::vector<glm::dvec3> vertices;
  std::vector<glm::dvec3> edgeDirections;  ///< without parallel duplicates; empty if it has many faces
  double radius = 0;
  Aabb bounds;
  bool isTriangle = false;  ///< one triangle of a mesh; face 0 is its front and face 1 its back

  bool isRound() const { return radius > 0; }
  bool hasManyFaces() const { return solid.faces.size() > 32; }
  /// The support function: the largest dot product of any of its points with a unit direction.
  double support(const glm::dvec3& direction) const;
};

ConvexShape polyhedronOf(Solid solid);
ConvexShape roundShapeOf(std::vector<glm::dvec3> core, double radius);

/// Extrudes a convex polygon in the pose's XY plane along its −Z.
ConvexShape slabOf(const std::vector<glm::dvec3>& vertices, const glm::dmat4& pose, double thickness);
ConvexShape triangleShapeOf(const Polygon& triangle);  ///< extruded just enough to be a solid

/// In the object's local frame. A mesh with per-triangle collision gets its convex hull, as a body needs.
std::vector<ConvexShape> convexShapesOf(const Object& object, const std::vector<Solid>& solids);

/// The matrix may translate, rotate and scale uniformly.
void transformShape(ConvexShape& shape, const glm::dmat4& matrix);

/// A rounded oriented box around a traveller's centre, swept along its next step.
struct SweptBounds {
  glm::dvec3 centre{0};
  glm::dmat3 halfAxes{0};
  double radius = 0;
  glm::dvec3 step{0};

  double support(const glm::dvec3& direction) const;
  Aabb aabb() const;
};

SweptBounds transformedBounds(const SweptBounds& bounds, const glm::dmat4& matrix);

}  // namespace limen::physics
