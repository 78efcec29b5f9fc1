// Parts of a level that travel: on the clipboard, or in a prefab's file. Each is a level in its own right.
#pragma once

#include <optional>

#include "editor/edits/transform/surface_placement.h"

namespace limen::inline edits {

/// The selection with what it needs, and with no name that leads out of it. Each space notes whether it was taken
/// whole, or only holds what was.
Result<Level> clip(const Level& level, const Selection& selection);

/// Adds copies of a clipping, or of any level, and returns them.
///
/// The things of one of its spaces go to the landing. Those that were taken from other spaces return to them, and any
/// other space is added as a new one. Without a landing nothing moves, and `here` takes what has no space to return to.
Result<Selection> paste(Level& level, Level part, const Id& here, const std::optional<SurfaceTarget>& landing);

}  // namespace limen::inline edits
