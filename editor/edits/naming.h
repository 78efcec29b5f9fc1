// Choosing and changing ids.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// An unused id like `wanted`, numbered if need be. What a space holds starts with the space's id, so that two people
/// who add things to different spaces of one file do not choose the same.
Id freshId(const Level& level, Kind kind, const Id& wanted, const Id& space = {});

/// Everything that named the thing names it still. Returns its ref afterwards.
Result<Ref> rename(Level& level, const Ref& ref, const Id& id);

}  // namespace limen::inline edits
