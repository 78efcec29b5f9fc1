// Validates the shapes that are given by points: brushes, plans, prisms and trims.
#pragma once

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// Whether the points' convex hull is more than 0.01 mm thick.
bool enclosesVolume(const std::vector<glm::dvec3>& points);

Result<> checkFreeShape(const Object& object);

}  // namespace limen::inline level
