// Make Twin: a room that the player is slipped out of, unseen, into its copy.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Turns the selected room and all in it into a prefab, and puts a second instance in a new space. A seamless portal
/// across the middle of the room leads from the half that `viewer` is in to the twin's other half. Selects that portal.
Result<> makeTwin(Draft& draft, const glm::dvec3& viewer);

}  // namespace limen::inline edits
