// Expands instances into plain entries. Geometry, play and the exporters see only those.
#pragma once

#include "editor/engine/level/prefabs/members.h"

namespace limen::inline level {

inline constexpr int kMaxPrefabDepth = 32;

/// Every prefab, after those that it holds instances of. It fails, without expanding anything, if a prefab contains
/// itself or a limit would be passed. The failure's `id` is the instance, and its `key` the prefab that holds that.
Result<std::vector<Id>> orderPrefabs(const Level& level);

/// Whether two instances put their prefab in the same place.
bool haveSamePlacement(const Group& one, const Group& other);

/// Brings the copies of members up to date, in the level and in its prefabs. Those of `before` must have been, and only
/// what has changed since is made again. It fails as orderPrefabs() does.
Result<> expandInstances(Level& level, const Level& before = {});

/// The level without the copies of members.
Level withoutMembers(const Level& holder);

}  // namespace limen::inline level
