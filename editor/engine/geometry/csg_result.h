// An object's shape with its cuts applied.
#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// In the object's own frame.
struct CsgResult {
  std::vector<Solid> solids;
  /// What can be seen of the solids: faces that they press against each other are left out. Where polygons meet,
  /// they share their corners, so a polygon may have corners in the middle of a straight side.
  std::vector<Polygon> surface;
};

/// Once it is told to stop, what it returns is of no use.
CsgResult evaluateCsg(std::vector<Solid> solids, const std::vector<Solid>& holes = {},
                      const std::stop_token& stop = {});

/// A polygon as triangles that leave no crack against its neighbours.
std::vector<std::array<glm::dvec3, 3>> trianglesOf(const Polygon& polygon);

/// The lines where the surface bends or ends, to outline it with. A sphere gets three great circles.
std::vector<std::array<glm::dvec3, 2>> edgesOf(const Object& object, const CsgResult& form);

}  // namespace limen::inline geometry
