// Moves the point by which a prefab's instances are placed.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Puts the origin of an instance's prefab at a point of that instance's space. No member of any instance moves.
Result<> movePrefabOrigin(Draft& draft, const Id& instance, const glm::dvec3& point);

}  // namespace limen::inline edits
