// Links and unlinks portals.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// Links both ways, and unlinks the former partners. A portal may be linked to itself.
Result<> link(Level& level, const Id& one, const Id& other);

/// Clears the portal's link, and its partner's link back.
void unlink(Level& level, const Id& portal);

/// Clears the link from the exit back to `entrance`.
Result<> makeOneWay(Level& level, const Id& entrance);

/// Adds both and links them.
Selection addPair(Level& level, Portal one, Portal other);

/// Gives every portal an explicit mask ID, unique within its space until the values run out.
void assignMaskIds(Level& level);

/// Whether the portal's exit links back to it.
bool isPaired(const Level& level, const Portal& portal);

/// It loses its link. A default colour changes to suit, since the deepest reflections fade into it.
void setMirror(Level& level, const Id& portal, bool isMirror);

}  // namespace limen::inline edits
