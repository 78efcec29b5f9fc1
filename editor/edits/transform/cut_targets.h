// Keeps the `only` list of a cut: the objects that it holes.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Sets the cut's list to `host`, the object that it is drawn on, and the static shapes that it overlaps. Stairs,
/// ramps, objects that move in play and objects wholly inside the cut are left out, unless they are the host.
void recordCutTargets(const Level& level, Object& cut, const Id& host = {});

/// For the cuts among `edited` that have a list, and that were moved or resized apart from their targets: adds the
/// objects that they newly reach, by the same rule, and then drops those that they have left.
void updateCutTargets(const Level& before, Level& after, const Selection& edited);

/// Calls `change` with each id in a cut's list. Ids that it clears are removed.
void changeCutTargets(Object& cut, const std::function<void(Id&)>& change);
/// The same for every cut of the level.
void changeCutTargets(Level& level, const std::function<void(Id&)>& change);

}  // namespace limen::inline edits
