// The opening of a portal.
#pragma once

#include <vector>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// In metres in the portal's own XY plane: convex, and anticlockwise seen from the front.
std::vector<glm::dvec2> outlineOf(const Portal& portal);

std::vector<glm::dvec2> ellipseOutline(const glm::dvec2& size, int sides);

/// A rectangle with a round top, from its bottom right corner to its bottom left. `sides` counts a whole circle's.
std::vector<glm::dvec2> archOutline(const glm::dvec2& size, int sides);

/// The opening in the portal's space, facing as the portal does.
Polygon openingOf(const Portal& portal);

/// The portal's frame in its own coordinates; nothing where it has none.
std::vector<Solid> frameSolidsOf(const Portal& portal);

}  // namespace limen::inline geometry
