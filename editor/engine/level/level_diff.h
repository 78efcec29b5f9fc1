// Two versions of a level and what differs between them, so that the stages of an edit share one comparison.
#pragma once

#include "editor/engine/level/level.h"

namespace limen::inline level {

/// `old` is null for an entry that was added, and `now` for one that was removed.
template <class T>
struct EntryChange {
  const T* old = nullptr;
  const T* now = nullptr;
};

/// A function that takes a diff and a level to change expects that level to be a copy of after().
class LevelDiff {
 public:
  LevelDiff() = default;
  LevelDiff(const Level& before, const Level& after) { update(before, after); }

  /// Compares the two, unless they are copies of the levels that it holds.
  const LevelDiff& update(const Level& before, const Level& after);

  const Level& before() const { return before_; }
  const Level& after() const { return after_; }
  const Changes& changes() const { return changes_; }
  // These are sorted by id, and point into before() and after().
  const std::vector<EntryChange<Space>>& spaces() const { return spaces_; }
  const std::vector<EntryChange<Object>>& objects() const { return objects_; }
  const std::vector<EntryChange<Portal>>& portals() const { return portals_; }

 private:
  Level before_;
  Level after_;
  Changes changes_;
  std::vector<EntryChange<Space>> spaces_;
  std::vector<EntryChange<Object>> objects_;
  std::vector<EntryChange<Portal>> portals_;
};

}  // namespace limen::inline level
