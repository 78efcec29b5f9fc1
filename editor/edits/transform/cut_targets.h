// Maintains the `only` list of a cut: the objects that it is subtracted from.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Sets the cut's list to `host`, the object that it was drawn on, and the static shapes that it overlaps. Stairs,
/// ramps, objects that move in play and objects wholly inside the cut are left out, unless they are the host.
void recordCutTargets(const Level& level, Object& cut, const Id& host = {});

/// For each cut in `edited` that has a list and was moved or resized without its targets: if it overlaps new objects,
/// adds them by the same rule and drops the targets that it no longer overlaps.
void updateCutTargets(const Level& before, Level& after, const Selection& edited);

/// Calls `change` with each id in a cut's list. Ids that it clears are removed.
void changeCutTargets(Object& cut, const std::function<void(Id&)>& change);
void changeCutTargets(Level& level, const std::function<void(Id&)>& change);

}  // namespace limen::inline edits
