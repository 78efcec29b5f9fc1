#include "editor/edits/transform/move_between_spaces.h"

#include <set>

#include "editor/edits/naming.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/references.h"

namespace limen::inline edits {

void moveToSpace(Draft& draft, const Id& from, const Id& to, const glm::dmat4& matrix) {
  Level& level = draft.level;
  const Level before = level;
  transformSelection(level, draft.selection, from, matrix);
  if (from == to) return;
  // The changes include attached portals and cuts, which move to the new space too.
  const Changes changes = changesBetween(before, level);
  std::set<Ref> moving(changes.begin(), changes.end());
  for (const Ref& ref : withContents(before, draft.selection)) {
    if (spaceOf(before, ref) == from && !isLocked(before, ref)) moving.insert(ref);
  }
  if (moving.contains(spawnRef())) level.settings.spawn->space = to;
  for (const Ref& ref : moving) {
    const SpaceEntry* original = findSpaceEntry(before, ref);
    if (!original) continue;
    const Id id = ref.kind == Kind::light ? uniqueId(level, ref.kind, original->id, to) : original->id;
    const Ref moved = editEntry(level, ref, [&](Entry& entry) {
      auto& changed = static_cast<SpaceEntry&>(entry);
      changed.id = id;
      changed.space = to;
      if (!moving.contains({Kind::group, changed.group})) changed.group.clear();
      if (ref.kind != Kind::group && !moving.contains({Kind::object, findPlaced(before, ref)->parent}))
        static_cast<PlacedEntry&>(entry).parent.clear();
      if (ref.kind == Kind::group && !moving.contains({Kind::object, static_cast<Group&>(entry).parent}))
        static_cast<Group&>(entry).parent.clear();
    });
    if (moved != ref) {
      changeAllReferences(level, [&](Kind kind, Id& key) { key = Ref{kind, key} == ref ? moved.key : key; });
    }
    std::ranges::replace(draft.selection, ref, moved);
  }
  retargetMovedCuts(before, level, {moving.begin(), moving.end()});
}

}  // namespace limen::inline edits
