// Grouping and ungrouping, and the hidden and locked flags that members inherit from their groups.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The selected entries that are not inside a selected group. A space is replaced by its contents.
Selection outermostOf(const Level& level, const Selection& selection);

/// Adds one group for each space with selected entries, inside their innermost common group. Returns the new groups.
Result<Selection> group(Level& level, const Selection& selection);

/// Removes the selected groups but not nested ones. Returns the selection with each group replaced by its members.
Result<Selection> ungroup(Level& level, const Selection& selection);

/// `parent` is a group, or a space to take them out of all groups. Entries that change their space keep their
/// positions.
Result<> reparent(Level& level, const Selection& entries, const Ref& parent);

/// &SpaceEntry::hidden or &SpaceEntry::locked.
using EntryFlag = bool SpaceEntry::*;

void setEntryFlag(Level& level, const Selection& selection, EntryFlag flag, bool on);
/// The entries on which the flag is set directly, not inherited.
Selection entriesWithFlag(const Level& level, EntryFlag flag);
void clearEntryFlag(Level& level, EntryFlag flag);

}  // namespace limen::inline edits
