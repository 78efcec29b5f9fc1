// Putting things into groups and taking them out, and the switches that groups pass on to what they hold.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The selected members that lie in no selected group. A space stands for what it holds.
Selection outermostOf(const Level& level, const Selection& selection);

/// One new group for each space that holds some of them, inside the innermost group that they share. Returns those.
Result<Selection> group(Level& level, const Selection& selection);

/// Dissolves the selected groups, but not those inside them. Returns the selection with what they held in their place.
Result<Selection> ungroup(Level& level, const Selection& selection);

/// Into a group of their own space, or out of every group where `holder` is that space.
Result<> moveInto(Level& level, const Selection& things, const Ref& holder);

/// &Member::hidden or &Member::locked.
using Switch = bool SpaceEntry::*;

void setSwitch(Level& level, const Selection& selection, Switch which, bool on);
/// The members that have it on by themselves.
Selection switchedOn(const Level& level, Switch which);
void switchAllOff(Level& level, Switch which);

}  // namespace limen::inline edits
