#include "editor/edits/grouping.h"

#include <map>
#include <set>

#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/move_between_spaces.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

void editMember(Level& level, const Ref& ref, const std::function<void(SpaceEntry&)>& change) {
  editEntry(level, ref, [&](Entry& entry) { change(static_cast<SpaceEntry&>(entry)); });
}

template <class Visit>
void forEachMember(const Level& level, Visit visit) {
  forEachSpaceEntryTable([&](auto table) { (level.*table).forEach(visit); });
}

/// A group that loses its last member is removed, unless it is an instance or has custom properties.
void regroup(Level& level, const Selection& entries, const Id& group) {
  std::set<Id> vacated;
  for (const Ref& ref : entries) {
    editMember(level, ref, [&](SpaceEntry& member) { vacated.insert(std::exchange(member.group, group)); });
  }
  while (!vacated.empty()) {
    forEachMember(level, [&](const SpaceEntry& member) { vacated.erase(member.group); });
    for (const Id& id : std::exchange(vacated, {})) {
      const Group* emptied = level.groups.find(id);
      if (!emptied || emptied->isInstance() || !emptied->properties.empty()) continue;
      vacated.insert(emptied->group);
      level.groups.erase(id);
    }
  }
}

Id commonGroupOf(const Level& level, const Selection& entries) {
  std::vector<const Group*> shared = ancestorGroups(level, *findSpaceEntry(level, entries.front()));
  for (const Ref& ref : entries) {
    const std::vector<const Group*> ancestors = ancestorGroups(level, *findSpaceEntry(level, ref));
    std::erase_if(shared, [&](const Group* parent) { return std::ranges::count(ancestors, parent) == 0; });
  }
  return shared.empty() ? Id() : shared.front()->id;
}

}  // namespace

Selection outermostOf(const Level& level, const Selection& selection) {
  Selection entries = withContents(level, selection);
  const std::set<Ref> all(entries.begin(), entries.end());
  std::erase_if(entries, [&](const Ref& ref) {
    const SpaceEntry* member = findSpaceEntry(level, ref);
    return !member || all.contains({Kind::group, member->group});
  });
  return entries;
}

Result<Selection> group(Level& level, const Selection& selection) {
  std::map<Id, Selection> bySpace;
  for (const Ref& ref : outermostOf(level, selection)) bySpace[spaceOf(level, ref)].push_back(ref);
  if (bySpace.empty()) return fail("Select objects, portals, lights or groups to group.");
  Selection groups;
  for (const auto& [space, entries] : bySpace) {
    Group added;
    added.id = uniqueId(level, Kind::group, "group", space);
    added.space = space;
    added.group = commonGroupOf(level, entries);
    level.groups.put(added);
    regroup(level, entries, added.id);
    groups.push_back(refOf(added));
  }
  return groups;
}

Result<Selection> ungroup(Level& level, const Selection& selection) {
  const Level before = level;
  const Selection groups = outermostOf(before, ofKind(selection, Kind::group));
  if (groups.empty()) return fail("Select a group to ungroup.");
  for (const Ref& ref : groups) {
    if (before.groups.find(ref.key)->isInstance())
      return fail(inQuotes(ref.key) + " is an instance of a prefab. Choose Prefab > Unpack first.");
  }
  const std::set<Ref> dissolved(groups.begin(), groups.end());
  for (const Rule* rule : before.rules.inOrder()) {
    for (const Action& action : rule->then) {
      const auto* onGroup = action.as<TargetedAction>();
      if (onGroup && dissolved.contains({Kind::group, onGroup->group}))
        return fail("The rule " + inQuotes(rule->id) + " acts on the group " + inQuotes(onGroup->group) +
                    ". Change that first.");
    }
  }
  const Selection inside = withContents(before, groups);
  const std::set<Ref> affected(inside.begin(), inside.end());
  Selection freed = selection;
  std::erase_if(freed, [&](const Ref& ref) { return affected.contains(ref); });
  for (const Ref& ref : inside) {
    const Id& parentId = findSpaceEntry(before, ref)->group;
    if (!dissolved.contains({Kind::group, parentId})) continue;
    const Group& parent = *before.groups.find(parentId);
    if (parent.absent && (ref.kind == Kind::portal || ref.kind == Kind::volume)) {
      level = before;
      return fail("The group " + inQuotes(parentId) + " is absent, which its " + nameOf(ref.kind) + " " +
                  inQuotes(ref.key) + " cannot be by itself. Untick Absent first.");
    }
    editMember(level, ref, [&](SpaceEntry& member) {
      member.group = parent.group;
      member.hidden |= parent.hidden;
      member.locked |= parent.locked;
      if (ref.kind == Kind::object || ref.kind == Kind::light || ref.kind == Kind::group)
        member.absent |= parent.absent;
    });
    freed.push_back(ref);
  }
  for (const Ref& ref : groups) level.groups.erase(ref.key);
  return freed;
}

Result<> reparent(Level& level, const Selection& entries, const Ref& parent) {
  if (!exists(level, parent) || (parent.kind != Kind::group && parent.kind != Kind::space)) {
    return fail("Only a group or a space can hold entries.");
  }
  if (parent.kind == Kind::group && std::ranges::count(withContents(level, entries), parent) > 0) {
    return fail("A group cannot lie inside itself.");
  }
  const Id space = spaceOf(level, parent);
  Draft draft{level, outermostOf(level, entries)};
  const std::size_t count = draft.selection.size();
  std::set<Id> otherSpaces;
  for (const Ref& ref : draft.selection) otherSpaces.insert(spaceOf(level, ref));
  otherSpaces.erase(space);
  if (!otherSpaces.empty()) draft.selection = withDependants(level, draft.selection);
  for (const Id& from : otherSpaces) moveToSpace(draft, from, space, glm::dmat4(1));
  level = draft.level;
  const Selection moved(draft.selection.begin(), draft.selection.begin() + static_cast<std::ptrdiff_t>(count));
  regroup(level, moved, parent.kind == Kind::group ? parent.key : Id());
  return {};
}

void setEntryFlag(Level& level, const Selection& selection, EntryFlag flag, bool on) {
  for (const Ref& ref : outermostOf(level, selection)) {
    editMember(level, ref, [&](SpaceEntry& member) { member.*flag = on; });
  }
}

Selection entriesWithFlag(const Level& level, EntryFlag flag) {
  Selection entries;
  forEachMember(level, [&](const auto& member) {
    if (member.*flag) entries.push_back(refOf(member));
  });
  return entries;
}

void clearEntryFlag(Level& level, EntryFlag flag) {
  for (const Ref& ref : entriesWithFlag(level, flag))
    editMember(level, ref, [&](SpaceEntry& member) { member.*flag = false; });
}

}  // namespace limen::inline edits
