// The convex hull of a set of points, computed by Qhull.
#pragma once

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// The planes of its faces, facing out. Where it would have more than `maxCorners`, the points that add least are left
/// out. Empty if the points are flat, to within a hundred-thousandth of their extent.
std::vector<Plane> convexHullPlanes(std::vector<glm::dvec3> points, int maxCorners);

}  // namespace limen::inline geometry
