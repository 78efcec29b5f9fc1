// The solids of the shapes that have corners: a plan's room, a prism and a trim.
#pragma once

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

std::vector<Solid> planSolidsOf(const Object& object);
Aabb planBoundsOf(const Object& object);

/// Whether corners, as X and Z, run anticlockwise when seen from above.
bool isAnticlockwise(const std::vector<glm::dvec2>& corners);

}  // namespace limen::inline geometry
