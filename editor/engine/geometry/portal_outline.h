// The outline and the frame of a portal's opening.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// In metres in the portal's own XY plane: convex, and anticlockwise seen from the front.
std::vector<glm::dvec2> outlineOf(const Portal& portal);

std::vector<glm::dvec2> ellipseOutline(const glm::dvec2& size, int sides);

/// A rectangle with a round top, from its bottom right corner to its bottom left. `sides` is for a whole circle.
std::vector<glm::dvec2> archOutline(const glm::dvec2& size, int sides);

/// The opening in the coordinates of the portal's space, facing the portal's front.
Polygon openingOf(const Portal& portal);

/// In the portal's local coordinates; empty if it has no frame.
std::vector<Solid> frameSolidsOf(const Portal& portal);

}  // namespace limen::inline geometry
