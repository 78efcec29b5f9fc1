// Copying things: for duplicates, the clipboard and prefabs.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A level of just these things, with their contents, the materials that they use, the rules that watch them and the
/// spaces that they stand in.
Level extract(const Level& level, const Selection& selection);

/// Adds copies of everything that a part's spaces hold, under fresh ids. `homes` says which of the level's spaces takes
/// what each of the part's holds. Links and rules inside the part name the copies; other links are cut. Materials that
/// the level has already stay as they are. Returns the copies that are in no copied group.
Selection insertCopies(Level& level, const Level& part, const std::function<Id(const Id&)>& homes);

/// In place, and in the same group. A space is copied whole into a new one.
Result<Selection> duplicate(Level& level, const Selection& selection);

}  // namespace limen::inline edits
