#include "editor/edits/comment_preservation.h"

#include "editor/engine/level/annotations.h"

namespace limen::inline edits {
namespace {

using CommentLines = std::vector<std::string>;

void editAnnotations(Level& level, const Ref& ref, const std::function<void(Annotations&)>& change) {
  editEntry(level, ref, [&](Entry& entry) { changeAnnotations(entry, change); });
}

CommentLines commentsAround(const Entry& entry) {
  CommentLines lines = annotationsOf(entry).own.above;
  std::ranges::copy(annotationsOf(entry).trailing.above, std::back_inserter(lines));
  return lines;
}

/// Entries that are saved in the same YAML map.
struct Siblings {
  std::optional<Ref> lastKept;
  CommentLines orphans;
};

template <class T>
void moveCommentsIn(Level& level, const Table<T>& table, const std::set<Ref>& removed) {
  std::map<Ref, Siblings> byOwner;
  for (const T* entry : table.inOrder()) {
    if (!entry->owner.empty()) continue;  // it is not saved here
    Ref owner{Kind::settings};
    if constexpr (std::is_base_of_v<SpaceEntry, T>) owner = {Kind::space, entry->space};
    Siblings& siblings = byOwner[owner];
    if (removed.contains(refOf(*entry))) {
      std::ranges::copy(commentsAround(*entry), std::back_inserter(siblings.orphans));
      continue;
    }
    siblings.lastKept = refOf(*entry);
    if (const CommentLines lines = std::exchange(siblings.orphans, {}); !lines.empty()) {
      editAnnotations(level, refOf(*entry), [&](Annotations& annotations) {
        annotations.own.above.insert(annotations.own.above.begin(), lines.begin(), lines.end());
      });
    }
  }
  for (const auto& [owner, siblings] : byOwner) {
    const CommentLines& lines = siblings.orphans;
    if (lines.empty() || removed.contains(owner)) continue;
    editAnnotations(level, siblings.lastKept.value_or(owner), [&](Annotations& annotations) {
      std::ranges::copy(lines, std::back_inserter(annotations.trailing.above));
    });
  }
}

}  // namespace

void preserveComments(Level& level, const std::set<Ref>& removed) {
  std::set<Kind> commented;
  for (const Ref& ref : removed) {
    const Entry* entry = findEntry(level, ref);
    if (entry && !commentsAround(*entry).empty()) commented.insert(ref.kind);
  }
  const Level before = level;
  for (const Kind kind : commented)
    visitTable(before, kind, [&](const auto& table) { moveCommentsIn(level, table, removed); });
}

}  // namespace limen::inline edits
