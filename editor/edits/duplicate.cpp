#include "editor/edits/duplicate.h"

#include <map>
#include <set>

#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::inline edits {
namespace {

/// The id without its space prefix, so that a copy of "garden-box" in the hall becomes "hall-box".
Id stemOf(const SpaceEntry& entry) {
  const bool prefixed = entry.id.starts_with(entry.space + "-") && entry.id.size() > entry.space.size() + 1;
  return prefixed ? entry.id.substr(entry.space.size() + 1) : entry.id;
}

}  // namespace

Level extractFragment(const Level& level, const Selection& selection) {
  Level fragment;
  const auto keep = [&](auto table, const Id& key) {
    if (const auto* entry = (level.*table).find(key)) (fragment.*table).put(*entry);
  };
  for (const Ref& ref : withContents(level, withDependants(level, selection))) {
    if (ref.kind == Kind::settings || ref.kind == Kind::bookmark || ref.kind == Kind::walk) continue;
    keep(&Level::spaces, spaceOf(level, ref));
    const Entry* selected = findEntry(level, ref);
    visitTable(fragment, ref.kind, [&]<class T>(Table<T>& table) { table.put(static_cast<const T&>(*selected)); });
    if (ref.kind == Kind::portal) keep(&Level::materials, level.portals.find(ref.key)->frameMaterial);
    if (ref.kind == Kind::object)
      forEachMaterial(*level.objects.find(ref.key), [&](const Id& material) { keep(&Level::materials, material); });
  }
  // Include each rule whose watched entries are all included, so that a button keeps its behaviour.
  for (const Rule* rule : level.rules.inOrder()) {
    const Selection watched = watchedBy(*rule);
    const auto isKept = [&](const Ref& ref) { return exists(fragment, ref); };
    if (!watched.empty() && std::ranges::all_of(watched, isKept)) fragment.rules.put(*rule);
  }
  return fragment;
}

Selection insertCopies(Level& level, const Level& fragment, const std::function<Id(const Id&)>& targetSpaceOf) {
  for (const Material* material : fragment.materials.inOrder()) {
    if (!level.materials.contains(material->id)) level.materials.put(*material);
  }
  std::set<std::pair<Id, int>> masks;
  level.portals.forEach([&](const Portal& portal) { masks.emplace(portal.space, portal.maskId.value_or(0)); });

  std::map<Ref, Ref> copies;
  Selection added;
  forEachSpaceEntryTable([&](auto table) {
    for (const auto* original : (fragment.*table).inOrder()) {
      auto copy = *original;
      copy.space = targetSpaceOf(original->space);
      copy.id = uniqueId(level, refOf(copy).kind, stemOf(*original), copy.space);
      added.push_back(copies[refOf(*original)] = refOf(copy));
      (level.*table).put(std::move(copy));
    }
  });

  const auto remap = [&](Kind kind, Id& id) {
    if (const auto copy = copies.find({kind, id}); copy != copies.end()) id = copy->second.key;
  };
  Selection outermost;
  for (const Ref& ref : added) {
    editEntry(level, ref, [&](Entry& entry) {
      auto& spaceEntry = static_cast<SpaceEntry&>(entry);
      if (const auto group = copies.find({Kind::group, spaceEntry.group}); group != copies.end()) {
        spaceEntry.group = group->second.key;
      } else {
        const Group* parent = level.groups.find(spaceEntry.group);
        if (!parent || parent->space != spaceEntry.space) spaceEntry.group.clear();
        outermost.push_back(ref);
      }
      if (ref.kind != Kind::group) {
        Id& parent = static_cast<PlacedEntry&>(entry).parent;
        remap(Kind::object, parent);
        if (!level.objects.contains(parent) || level.objects.find(parent)->space != spaceEntry.space) parent.clear();
      }
      if (ref.kind == Kind::object) remapCutTargets(static_cast<Object&>(entry), std::bind_front(remap, Kind::object));
      if (ref.kind != Kind::portal) return;
      auto& portal = static_cast<Portal&>(entry);
      const auto exit = copies.find({Kind::portal, portal.link});
      portal.mountedOn.reset();
      portal.link = exit == copies.end() ? Id() : exit->second.key;
      if (portal.maskId && !masks.emplace(portal.space, *portal.maskId).second) portal.maskId.reset();
    });
  }
  // A cut that was copied without any of its targets takes the objects that it now overlaps.
  for (const Ref& ref : ofKind(added, Kind::object)) {
    const Object& object = *level.objects.find(ref.key);
    if (!object.cut || !object.cutTargets || !object.cutTargets->empty()) continue;
    Object cut = object;
    assignCutTargets(level, cut);
    std::erase_if(*cut.cutTargets, [&](const Id& id) { return std::ranges::count(added, Ref{Kind::object, id}) > 0; });
    level.objects.put(std::move(cut));
  }
  for (const Rule* original : fragment.rules.inOrder()) {
    Rule rule = *original;
    rule.id = uniqueId(level, Kind::rule, rule.id);
    changeReferences(Kind::rule, rule, remap);
    if (added.empty()) outermost.push_back(refOf(rule));
    level.rules.put(std::move(rule));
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
