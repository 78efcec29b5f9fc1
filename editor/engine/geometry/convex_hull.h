// The convex hull of a set of points, computed by Qhull.
#pragma once

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// The hull's face planes, facing out. Beyond `maxVertices`, the points that add the least are left out. Empty if the
/// points are coplanar, to within 1e-5 of their extent.
std::vector<Plane> convexHullPlanes(std::vector<glm::dvec3> points, int maxVertices);

}  // namespace limen::inline geometry
