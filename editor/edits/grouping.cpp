#include "editor/edits/grouping.h"

#include <map>
#include <set>

#include "editor/edits/naming.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

void editMember(Level& level, const Ref& ref, const std::function<void(SpaceEntry&)>& change) {
  editEntry(level, ref, [&](Entry& entry) { change(static_cast<SpaceEntry&>(entry)); });
}

template <class Visit>
void forEachMember(const Level& level, Visit visit) {
  forEachMemberTable([&](auto table) { (level.*table).forEach(visit); });
}

/// A group that loses its last member goes too, unless it has custom properties to lose.
void regroup(Level& level, const Selection& things, const Id& group) {
  std::set<Id> left;
  for (const Ref& ref : things) {
    editMember(level, ref, [&](SpaceEntry& member) { left.insert(std::exchange(member.group, group)); });
  }
  while (!left.empty()) {
    forEachMember(level, [&](const SpaceEntry& member) { left.erase(member.group); });
    for (const Id& id : std::exchange(left, {})) {
      const Group* emptied = level.groups.find(id);
      if (!emptied || !emptied->properties.empty()) continue;
      left.insert(emptied->group);
      level.groups.erase(id);
    }
  }
}

Id sharedGroupOf(const Level& level, const Selection& things) {
  std::vector<const Group*> shared = groupsAround(level, *findMember(level, things.front()));
  for (const Ref& ref : things) {
    const std::vector<const Group*> own = groupsAround(level, *findMember(level, ref));
    std::erase_if(shared, [&](const Group* around) { return std::ranges::count(own, around) == 0; });
  }
  return shared.empty() ? Id() : shared.front()->id;
}

}  // namespace

Selection outermostOf(const Level& level, const Selection& selection) {
  Selection things = withContents(level, selection);
  const std::set<Ref> all(things.begin(), things.end());
  std::erase_if(things, [&](const Ref& ref) {
    const SpaceEntry* member = findMember(level, ref);
    return !member || all.contains({Kind::group, member->group});
  });
  return things;
}

Result<Selection> group(Level& level, const Selection& selection) {
  std::map<Id, Selection> bySpace;
  for (const Ref& ref : outermostOf(level, selection)) bySpace[spaceOf(level, ref)].push_back(ref);
  if (bySpace.empty()) return fail("Select objects, portals, lights or groups to group.");
  Selection groups;
  for (const auto& [space, things] : bySpace) {
    Group added;
    added.id = freshId(level, Kind::group, "group", space);
    added.space = space;
    added.group = sharedGroupOf(level, things);
    level.groups.put(added);
    regroup(level, things, added.id);
    groups.push_back(refOf(added));
  }
  return groups;
}

Result<Selection> ungroup(Level& level, const Selection& selection) {
  const Level before = level;
  const Selection groups = outermostOf(before, ofKind(selection, Kind::group));
  if (groups.empty()) return fail("Select a group to ungroup.");
  const std::set<Ref> dissolved(groups.begin(), groups.end());
  const Selection inside = withContents(before, groups);
  const std::set<Ref> affected(inside.begin(), inside.end());
  Selection freed = selection;
  std::erase_if(freed, [&](const Ref& ref) { return affected.contains(ref); });
  for (const Ref& ref : inside) {
    const Id& holder = findMember(before, ref)->group;
    if (!dissolved.contains({Kind::group, holder})) continue;
    const Group& around = *before.groups.find(holder);
    editMember(level, ref, [&](SpaceEntry& member) {
      member.group = around.group;
      member.hidden |= around.hidden;
      member.locked |= around.locked;
    });
    freed.push_back(ref);
  }
  for (const Ref& ref : groups) level.groups.erase(ref.key);
  return freed;
}

Result<> moveInto(Level& level, const Selection& things, const Ref& holder) {
  if (!exists(level, holder) || (holder.kind != Kind::group && holder.kind != Kind::space)) {
    return fail("Only a group or a space can hold things.");
  }
  if (holder.kind == Kind::group && std::ranges::count(withContents(level, things), holder) > 0) {
    return fail("A group cannot lie inside itself.");
  }
  const Selection moved = outermostOf(level, things);
  for (const Ref& ref : moved) {
    if (spaceOf(level, ref) == spaceOf(level, holder)) continue;
    return fail(inQuotes(findEntry(level, ref)->id) + " is in another space. Cut and paste it to take it there.");
  }
  regroup(level, moved, holder.kind == Kind::group ? holder.key : Id());
  return {};
}

void setSwitch(Level& level, const Selection& selection, Switch which, bool on) {
  for (const Ref& ref : outermostOf(level, selection)) {
    editMember(level, ref, [&](SpaceEntry& member) { member.*which = on; });
  }
}

Selection switchedOn(const Level& level, Switch which) {
  Selection things;
  forEachMember(level, [&](const auto& member) {
    if (member.*which) things.push_back(refOf(member));
  });
  return things;
}

void switchAllOff(Level& level, Switch which) {
  for (const Ref& ref : switchedOn(level, which))
    editMember(level, ref, [&](SpaceEntry& member) { member.*which = false; });
}

}  // namespace limen::inline edits
