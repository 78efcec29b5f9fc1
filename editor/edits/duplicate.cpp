#include "editor/edits/duplicate.h"

#include <map>
#include <set>

#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/engine/level/prefabs/definitions.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::inline edits {
namespace {

/// An id that is free stays. A copy of "garden-box" or of "box" in the hall is "hall-box". Others are numbered.
Id idOfCopy(const Level& level, Kind kind, const SpaceEntry& original, const Id& space) {
  Id numbered = uniqueId(level, kind, original.id, kind == Kind::light ? space : Id());
  const bool isInstance = kind == Kind::group && static_cast<const Group&>(original).isInstance();
  if (numbered == original.id || space == original.space || isInstance) return numbered;
  if (!original.id.starts_with(original.space + "-")) return uniqueId(level, kind, original.id, space);
  return uniqueId(level, kind, space + original.id.substr(original.space.size()), space);
}

/// Adds the copies with new ids, but with their old references. Returns them in the order in which they were added.
Selection addCopies(Level& level, const Level& fragment, const std::function<Id(const Id&)>& targetSpaceOf,
                    std::map<Ref, Ref>& copies) {
  Selection added;
  for (const bool areMembers : {false, true}) {
    for (const Kind kind : kMemberKinds) {
      for (const Entry* original : entriesOf(fragment, kind)) {
        if (original->owner.empty() == areMembers) continue;
        const std::shared_ptr<Entry> copy = cloneEntry(kind, *original);
        auto* placed = isSpaceEntry(kind) ? static_cast<SpaceEntry*>(copy.get()) : nullptr;
        if (placed) placed->space = targetSpaceOf(placed->space);
        if (areMembers) {
          const Group& instance = *instancesAround(fragment, *original).back();
          for (Id* id : {&copy->id, &copy->owner}) id->replace(0, instance.id.size(), copies.at(refOf(instance)).key);
          if (exists(level, refOf(kind, *copy))) continue;
        } else {
          copy->id = placed ? idOfCopy(level, kind, static_cast<const SpaceEntry&>(*original), placed->space)
                            : uniqueId(level, kind, copy->id);
        }
        added.push_back(copies[refOf(kind, *original)] = refOf(kind, *copy));
        putEntry(level, kind, *copy);
      }
    }
  }
  return added;
}

/// A copy keeps no link to a portal that was not copied, and no group, parent or cut target in another space.
void remapReferences(const Level& level, Kind kind, Entry& entry, const std::map<Ref, Ref>& copies) {
  changeReferences(level, kind, entry, [&](Kind named, Id& key) {
    if (const auto copy = copies.find({named, key}); copy != copies.end()) {
      key = copy->second.key;
    } else if (kind != Kind::rule && kind != Kind::entity && isSpaceEntry(named)) {
      const SpaceEntry* target = findSpaceEntry(level, {named, key});
      const bool isLink = named == Kind::portal && (target || kind == Kind::portal);
      if (isLink || (kind != Kind::group && !target) ||
          (target && target->space != static_cast<SpaceEntry&>(entry).space))
        key.clear();
    }
  });
  if (kind != Kind::entity && kind != Kind::group) return;
  const auto isElsewhere = [&](const Ref& ref) { return spaceOf(level, ref) != static_cast<SpaceEntry&>(entry).space; };
  Id& group = static_cast<SpaceEntry&>(entry).group;
  Id& parent = kind == Kind::group ? static_cast<Group&>(entry).parent : static_cast<Entity&>(entry).parent;
  if (isElsewhere({Kind::group, group})) group.clear();
  if (isElsewhere({Kind::object, parent})) parent.clear();
}

}  // namespace

Level extractFragment(const Level& level, const Selection& selection) {
  Level fragment;
  for (const Ref& ref : withContents(level, withDependants(level, selection))) {
    if (ref.kind == Kind::settings || ref.kind == Kind::bookmark || ref.kind == Kind::walk) continue;
    if (const Space* space = level.spaces.find(spaceOf(level, ref))) fragment.spaces.put(*space);
    putEntry(fragment, ref.kind, *findEntry(level, ref));
  }
  // Include each rule whose watched entries are all included, so that a button keeps its behaviour.
  for (const Rule* rule : level.rules.inOrder()) {
    const Selection watched = watchedBy(*rule);
    const auto isKept = [&](const Ref& ref) { return exists(fragment, ref); };
    if (fragment.groups.contains(rule->owner) || (!watched.empty() && std::ranges::all_of(watched, isKept)))
      fragment.rules.put(*rule);
  }
  // A member that is copied without its instance is a plain entry.
  const Level members = fragment;
  for (const Kind kind : kMemberKinds) {
    forEachEntry(members, kind, [&](const Entry& member) {
      if (!member.owner.empty() && !members.groups.contains(member.owner))
        editEntry(fragment, refOf(kind, member), [](Entry& entry) { entry.owner.clear(); });
    });
  }
  copyUsedDefinitions(level, fragment);
  return fragment;
}

Selection insertCopies(Level& level, const Level& fragment, const std::function<Id(const Id&)>& targetSpaceOf) {
  for (const Kind kind : kDefinitionKinds) {
    for (const Entry* definition : entriesOf(fragment, kind)) {
      if (!exists(level, {kind, definition->id})) putEntry(level, kind, *definition);
    }
  }
  std::set<std::pair<Id, int>> masks;
  level.portals.forEach([&](const Portal& portal) { masks.emplace(portal.space, portal.maskId.value_or(0)); });
  std::map<Ref, Ref> copies;
  const Selection added = addCopies(level, fragment, targetSpaceOf, copies);
  const std::set<Ref> isAdded(added.begin(), added.end());
  const Level unmapped = level;
  Selection outermost;
  for (const Ref& ref : added) {
    editEntry(level, ref, [&](Entry& entry) {
      remapReferences(unmapped, ref.kind, entry, copies);
      const bool isOutermost = ref.kind == Kind::rule
                                   ? !isSpaceEntry(added[0].kind)
                                   : !isAdded.contains({Kind::group, static_cast<SpaceEntry&>(entry).group});
      if (isOutermost) outermost.push_back(ref);
      if (ref.kind != Kind::portal) return;
      auto& portal = static_cast<Portal&>(entry);
      portal.mountedOn.reset();
      if (portal.maskId && !masks.emplace(portal.space, *portal.maskId).second) portal.maskId.reset();
    });
  }
  // A cut that was copied without any of its targets takes the objects that it now overlaps.
  for (const Ref& ref : ofKind(added, Kind::object)) {
    Object cut = *level.objects.find(ref.key);
    if (!cut.cut() || !cut.cutTargets() || !cut.cutTargets()->empty()) continue;
    assignCutTargets(level, cut);
    std::erase_if(*cut.edit().cutTargets, [&](const Id& id) { return isAdded.contains({Kind::object, id}); });
    level.objects.put(std::move(cut));
  }
  return outermost;
}

Result<Selection> duplicate(Level& level, const Selection& selection) {
  const Level fragment = extractFragment(level, selection);
  std::map<Id, Id> newSpaces;
  Selection copies;
  const auto copyEntry = [&](auto& table, const Ref& ref) {
    auto copy = *table.find(ref.key);
    copy.id = uniqueId(level, ref.kind, ref.key);
    copy.owner.clear();
    copies.push_back(refOf(copy));
    table.put(std::move(copy));
    return copies.back().key;
  };
  for (const Ref& ref : ofKind(selection, Kind::space)) newSpaces[ref.key] = copyEntry(level.spaces, ref);
  for (const Ref& ref : ofKind(selection, Kind::material)) copyEntry(level.materials, ref);
  const auto targetSpaceOf = [&](const Id& space) { return newSpaces.contains(space) ? newSpaces[space] : space; };
  for (const Ref& ref : insertCopies(level, fragment, targetSpaceOf)) {
    if (ref.kind == Kind::rule || fragment.spaces.contains(spaceOf(level, ref))) copies.push_back(ref);
  }
  if (copies.empty()) return fail("Select something to duplicate.");
  return copies;
}

}  // namespace limen::inline edits
