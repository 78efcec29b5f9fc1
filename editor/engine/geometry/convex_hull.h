// The convex hull of a set of points, computed by Qhull.
#pragma once

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

struct ConvexHull {
  std::vector<glm::dvec3> vertices;  ///< the given points that it rests on
  std::vector<Plane> planes;         ///< facing out
};

/// Beyond `maxVertices`, the points that add the least are left out. Coplanar points give a slab of `flatThickness`,
/// and collinear ones an empty hull.
ConvexHull convexHullOf(const std::vector<glm::dvec3>& points, int maxVertices, double flatThickness);

/// The exact hull, with coplanar triangles merged. It has no faces unless the points enclose a volume.
Solid convexSolidOf(const std::vector<glm::dvec3>& points);

}  // namespace limen::inline geometry
