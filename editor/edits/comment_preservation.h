// Keeps a file's comments when the things below them are removed.
#pragma once

#include <set>

#include "editor/engine/level/level.h"

namespace limen::inline edits {

/// Call it before removing. The comments above a removed entry may head a section or hold a parked line, so they pass
/// to an entry that stays. The comment beside it, and all within a removed space, go with it.
void passCommentsOn(Level& level, const std::set<Ref>& removed);

}  // namespace limen::inline edits
