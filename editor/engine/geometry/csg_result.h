// Constructive solid geometry: an object's shape with its cuts subtracted.
#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// In the object's local coordinates.
struct CsgResult {
  std::vector<Solid> solids;
  /// The solids' faces, except where two solids touch. It has no T-junctions, so a polygon may have collinear vertices.
  std::vector<Polygon> surface;
};

/// The result is invalid once `stop` is requested.
CsgResult evaluateCsg(std::vector<Solid> solids, const std::vector<Solid>& holes = {},
                      const std::stop_token& stop = {});

/// A triangle fan that keeps collinear vertices, so that it leaves no cracks against the polygon's neighbours.
std::vector<std::array<glm::dvec3, 3>> trianglesOf(const Polygon& polygon);

/// The crease and boundary edges, for drawing a wireframe. A sphere gets three great circles.
std::vector<std::array<glm::dvec3, 2>> edgesOf(const Object& object, const CsgResult& csg);

}  // namespace limen::inline geometry
