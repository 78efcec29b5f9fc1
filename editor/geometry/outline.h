// The opening of a portal.
#pragma once

#include <vector>

#include "editor/geometry/solid.h"

namespace limen {

/// In metres in the portal's own XY plane: convex, and anticlockwise seen from the front.
std::vector<glm::dvec2> outlineOf(const Portal& portal);

/// A rectangle with a round top, centred on the origin. `sides` counts those of the whole circle.
std::vector<glm::dvec2> archOutline(const glm::dvec2& size, int sides);

/// The opening in the portal's space, facing as the portal does.
Polygon openingOf(const Portal& portal);

/// The portal's frame in its own coordinates; nothing where it has none.
std::vector<Solid> frameSolidsOf(const Portal& portal);

}  // namespace limen
