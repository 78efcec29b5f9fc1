// Lets every edit work on instances. An edit changes the copies of members like any other entries, and this then makes
// the same change in their prefab, and so in its other instances.
#pragma once

#include "editor/edits/prefabs/member_edits.h"
#include "editor/engine/level/level_diff.h"

namespace limen::inline edits {

/// Call after every edit; a second call changes nothing. An entry that has come into an instance's group joins the
/// prefab, and a copy that is removed leaves it. If the edit changed an instance or its prefab directly, the copies are
/// made again instead. The selection follows the entries that get new ids.
Result<> updateInstances(const LevelDiff& diff, Draft& draft, EditScope scope = EditScope::prefab);
inline Result<> updateInstances(const Level& before, Draft& draft, EditScope scope = EditScope::prefab) {
  return updateInstances(LevelDiff(before, draft.level), draft, scope);
}

}  // namespace limen::inline edits
