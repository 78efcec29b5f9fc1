// Choosing and changing ids.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// An unused id based on `wanted`, numbered if necessary. With a `space`, a plain word is prefixed with its id, so that
/// two people who add entries to different spaces of one file do not collide.
Id uniqueId(const Level& level, Kind kind, const Id& wanted, const Id& space = {});

/// "door" for "north/a/door".
Id lastPartOf(const Id& id);
/// The id without the prefixes of its space and its instances: "box" for "garden-box".
Id stemOf(const SpaceEntry& entry);

/// Gives entries new ids, which must be free, and updates all references. What an instance or a prefab owns is renamed
/// with it. Returns the new ref of each renamed entry.
std::map<Ref, Ref> renameEntries(Level& level, const std::map<Ref, Id>& ids);

/// Returns the new ref. A space's things that are named after it follow. A member is renamed in its prefab.
Result<Ref> rename(Level& level, const Ref& ref, const Id& id);

}  // namespace limen::inline edits
