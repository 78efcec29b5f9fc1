// The cuts whose holes change in play. An export for Godot leaves them to the add-on.
#pragma once

#include <map>

#include "editor/engine/geometry/geometry.h"

namespace limen::io {

/// Each cut that appears, disappears or moves apart from what it cuts, with the objects that it may cut.
using ChangingCuts = std::map<Id, std::vector<Id>>;

ChangingCuts changingCutsOf(const Level& level);

/// Those cuts are still there, but cut nothing.
Level withIdleCuts(Level level, const ChangingCuts& cuts);

}  // namespace limen::io
