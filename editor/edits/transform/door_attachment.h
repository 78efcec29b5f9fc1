// Keeps doors in their openings. A door is a mover that fills a portal or a doorway exactly.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/level_diff.h"

namespace limen::inline edits {

/// Call once after every edit. If it moved or resized an opening but not its door, the door follows, with its buttons
/// and volumes that are near. A sliding door whose width has changed slides that much further.
void updateDoors(const LevelDiff& diff, Level& after);

/// The doorways that the given objects fill, apart from those that are given too.
Selection doorwaysOf(const Level& level, const Selection& entries);

}  // namespace limen::inline edits
