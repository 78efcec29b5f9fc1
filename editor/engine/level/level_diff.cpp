#include "editor/engine/level/level_diff.h"

#include <tuple>

namespace limen::inline level {
namespace {

template <class T>
std::vector<EntryChange<T>> entryChanges(const Changes& changes, Kind kind, const Table<T>& before,
                                         const Table<T>& after) {
  const auto refs = std::ranges::equal_range(changes, kind, {}, &Ref::kind);
  std::vector<EntryChange<T>> entries;
  entries.reserve(refs.size());
  for (const Ref& ref : refs) entries.push_back({before.find(ref.key), after.find(ref.key)});
  return entries;
}

}  // namespace

const LevelDiff& LevelDiff::update(const Level& before, const Level& after) {
  if (isCopyOf(before_, before) && isCopyOf(after_, after)) return *this;
  std::tie(before_, after_) = std::pair(before, after);  // either argument may be a member
  changes_ = changesBetween(before_, after_);
  spaces_ = entryChanges(changes_, Kind::space, before_.spaces, after_.spaces);
  objects_ = entryChanges(changes_, Kind::object, before_.objects, after_.objects);
  portals_ = entryChanges(changes_, Kind::portal, before_.portals, after_.portals);
  return *this;
}

}  // namespace limen::inline level
