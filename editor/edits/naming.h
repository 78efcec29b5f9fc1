// Choosing and changing ids.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// An unused id based on `wanted`, numbered if necessary. Ids in a space are prefixed with the space's id, so that two
/// people who add entries to different spaces of one file do not collide.
Id uniqueId(const Level& level, Kind kind, const Id& wanted, const Id& space = {});

/// Changes an entry's id and updates all references to it. Returns the new ref.
Result<Ref> rename(Level& level, const Ref& ref, const Id& id);

}  // namespace limen::inline edits
