// The buttons and volumes that exist only to work one mover, such as a door's. They are copied and moved with it.
#pragma once

#include <map>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// By mover. Every rule that watches such a trigger does nothing but move or turn that mover.
std::multimap<Ref, Ref> dedicatedTriggersIn(const Level& level);

/// Appends the entries that follow these or their contents, the portals and doorways on them, and the dedicated
/// triggers of them all.
Selection withDependants(const Level& level, Selection selection);

}  // namespace limen::inline edits
