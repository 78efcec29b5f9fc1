// What edits work on: a level, and the entries selected in it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "editor/engine/geometry/solid.h"
#include "editor/engine/level/level.h"

namespace limen::inline edits {

/// In the order of selection.
using Selection = std::vector<Ref>;

/// The spawn is part of the settings, but is picked and moved like an entry.
inline Ref spawnRef() { return {Kind::settings, "spawn"}; }

struct Draft {
  Level level;
  Selection selection;
  std::map<Id, Id> pieceSources;  ///< from each new piece's id to that of the object it was split from
};

/// A failed edit may leave its draft half changed; the caller throws it away.
using Edit = std::function<Result<>(Draft&)>;

bool exists(const Level& level, const Ref& ref);

/// Calls `change` on a copy of each entry, and stores the copies that differ.
template <class T, class Change>
void editAll(Table<T>& table, Change change) {
  const Table<T> before = table;
  before.forEach([&](const T& entry) {
    T changed = entry;
    change(changed);
    if (changed != entry) table.replace(keyOf(entry), std::move(changed));
  });
}

/// The selection plus the contents of its groups and spaces, without duplicates, in the level's order.
Selection withContents(const Level& level, const Selection& selection);

Selection ofKind(const Selection& selection, Kind kind);

/// False for what cannot be locked, such as the spawn.
bool isLocked(const Level& level, const Ref& ref);

/// The space that contains the entry, or the space itself. Empty for entries outside spaces, such as materials.
Id spaceOf(const Level& level, const Ref& ref);

/// The entry must exist. Excludes the contents of groups and spaces. Empty for an entry without a position.
Aabb boundsOf(const Level& level, const Ref& ref);
/// Of the selected entries in one space, including their contents.
Aabb boundsOf(const Level& level, const Selection& selection, const Id& space);

}  // namespace limen::inline edits
