// Moves a prefab's origin: the point that the position and the rotation of its instances refer to.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// It must be an instance, of a prefab that is not stored in a file: instances in other levels would move.
Result<> checkOriginIsMovable(const Level& level, const Id& instance);

/// Puts the origin of an instance's prefab at a point of that instance's space. No member of any instance moves.
Result<> movePrefabOrigin(Draft& draft, const Id& instance, const glm::dvec3& point);

}  // namespace limen::inline edits
