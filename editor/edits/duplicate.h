// Copies entries, for Duplicate, the clipboard and prefabs.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A level with only the selected entries, their contents, dependants, definitions and spaces, and the rules that watch
/// them.
Level extractFragment(const Level& level, const Selection& selection);

/// Copies the contents of the fragment's spaces under their own ids if those are free, into the spaces that
/// `targetSpaceOf` gives. References within the fragment are remapped, other links are cleared, and existing
/// definitions are kept. Returns the copies that are not in a copied group.
Selection insertCopies(Level& level, const Level& fragment, const std::function<Id(const Id&)>& targetSpaceOf);

/// Copies stay in place and in the same group. A selected space is copied into a new space.
Result<Selection> duplicate(Level& level, const Selection& selection);

}  // namespace limen::inline edits
