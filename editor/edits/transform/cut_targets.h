// Maintains the `only` list of a cut: the objects that it is subtracted from.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Sets the cut's list to `host`, the object that it was drawn on, and the static shapes that it overlaps. Stairs,
/// ramps, objects that move in play and objects wholly inside the cut are left out, unless they are the host.
void assignCutTargets(const Level& level, Object& cut, const Id& host = {});

/// Updates the lists of the cuts in `edited` that were moved or resized apart from their targets. A cut that has
/// reached new objects gains them as targets, and loses the targets that it has left.
void retargetMovedCuts(const Level& before, Level& after, const Selection& edited);

}  // namespace limen::inline edits
