// The convex hull of a set of points, computed by Qhull.
#pragma once

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// The hull's face planes, facing out. Beyond `maxVertices`, the points that add the least are left out. Coplanar
/// points give a slab of `flatThickness`, and collinear ones no planes.
std::vector<Plane> convexHullPlanes(std::vector<glm::dvec3> points, int maxVertices, double flatThickness);

}  // namespace limen::inline geometry
