#include "editor/edits/transform/move_between_spaces.h"

#include <set>

#include "editor/edits/naming.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"

namespace limen::inline edits {

void carrySelection(Draft& draft, const Id& from, const Id& to, const glm::dmat4& matrix) {
  Level& level = draft.level;
  const Level before = level;
  transformSelection(level, draft.selection, from, matrix);
  if (from == to) return;
  // What lay on their faces has changed too, and comes along.
  const Changes changes = changesBetween(before, level);
  std::set<Ref> carried(changes.begin(), changes.end());
  for (const Ref& ref : withContents(before, draft.selection)) {
    if (spaceOf(before, ref) == from && !isLocked(before, ref)) carried.insert(ref);
  }
  if (carried.contains(spawnRef())) level.settings.spawn->space = to;
  for (const Ref& ref : carried) {
    const SpaceEntry* member = findMember(before, ref);
    if (!member) continue;
    const Id id = ref.kind == Kind::light ? freshId(level, ref.kind, member->id, to) : member->id;
    const Ref moved = editEntry(level, ref, [&](Entry& entry) {
      auto& changed = static_cast<SpaceEntry&>(entry);
      changed.id = id;
      changed.space = to;
      if (!carried.contains({Kind::group, changed.group})) changed.group.clear();
    });
    std::ranges::replace(draft.selection, ref, moved);
  }
  updateCutTargets(before, level, {carried.begin(), carried.end()});
}

}  // namespace limen::inline edits
