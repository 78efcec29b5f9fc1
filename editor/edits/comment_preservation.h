// Keeps a level file's comments when the entries below them are removed.
#pragma once

#include <set>

#include "editor/engine/level/level.h"

namespace limen::inline edits {

/// Call before removing. Comments above a removed entry may be section headings or commented-out lines, so they move to
/// a remaining entry. Its end-of-line comment, and all comments inside a removed space, are dropped.
void preserveComments(Level& level, const std::set<Ref>& removed);

}  // namespace limen::inline edits
