// Adds trim, such as a skirting board.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/level_diff.h"

namespace limen::inline edits {

/// Sized for the player. It has no corners yet.
Object defaultTrim(const Level& level);

/// Runs a trim round the foot of the walls of each selected room or plan, and selects those trims. They stop at
/// doorways and portals.
Result<> trimRooms(Draft& draft, const Id& material);

/// Call once after every edit. It runs a room's trims again when its walls or openings change, unless they have been
/// reshaped by hand.
void updateTrims(const LevelDiff& diff, Level& after);

}  // namespace limen::inline edits
