#include "editor/edits/comment_preservation.h"

#include "editor/engine/level/annotations.h"

namespace limen::inline edits {
namespace {

using CommentLines = std::vector<std::string>;

void editRemarks(Level& level, const Ref& ref, const std::function<void(Annotations&)>& change) {
  editEntry(level, ref, [&](Entry& entry) { changeAnnotations(entry, change); });
}

CommentLines commentsAround(const Entry& entry) {
  CommentLines lines = annotationsOf(entry).own.above;
  std::ranges::copy(annotationsOf(entry).closing.above, std::back_inserter(lines));
  return lines;
}

/// Entries that are saved as one map.
struct Siblings {
  std::optional<Ref> lastKept;
  CommentLines orphans;
};

template <class Thing>
void passAlong(Level& level, const Table<Thing>& table, const std::set<Ref>& removed) {
  std::map<Ref, Siblings> byOwner;
  for (const Thing* thing : table.inOrder()) {
    Ref owner{Kind::settings};
    if constexpr (std::is_base_of_v<SpaceEntry, Thing>) owner = {Kind::space, thing->space};
    Siblings& siblings = byOwner[owner];
    if (removed.contains(refOf(*thing))) {
      std::ranges::copy(commentsAround(*thing), std::back_inserter(siblings.orphans));
      continue;
    }
    siblings.lastKept = refOf(*thing);
    if (const CommentLines lines = std::exchange(siblings.orphans, {}); !lines.empty()) {
      editRemarks(level, refOf(*thing), [&](Annotations& remarks) {
        remarks.own.above.insert(remarks.own.above.begin(), lines.begin(), lines.end());
      });
    }
  }
  for (const auto& [owner, siblings] : byOwner) {
    const CommentLines& lines = siblings.orphans;
    if (lines.empty() || removed.contains(owner)) continue;
    editRemarks(level, siblings.lastKept.value_or(owner),
                [&](Annotations& remarks) { std::ranges::copy(lines, std::back_inserter(remarks.closing.above)); });
  }
}

}  // namespace

void passCommentsOn(Level& level, const std::set<Ref>& removed) {
  std::set<Kind> commented;
  for (const Ref& ref : removed) {
    const Entry* entry = findEntry(level, ref);
    if (entry && !commentsAround(*entry).empty()) commented.insert(ref.kind);
  }
  const Level before = level;
  for (const Kind kind : commented)
    visitTable(before, kind, [&](const auto& table) { passAlong(level, table, removed); });
}

}  // namespace limen::inline edits
