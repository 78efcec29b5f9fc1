#include "editor/edits/duplicate.h"

#include <map>
#include <set>

#include "editor/edits/naming.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::inline edits {
namespace {

/// "garden-box" becomes "hall-box" in the hall.
Id stemOf(const SpaceEntry& member) {
  const bool prefixed = member.id.starts_with(member.space + "-") && member.id.size() > member.space.size() + 1;
  return prefixed ? member.id.substr(member.space.size() + 1) : member.id;
}

}  // namespace

Level extract(const Level& level, const Selection& selection) {
  Level part;
  const auto keep = [&](auto table, const Id& key) {
    if (const auto* thing = (level.*table).find(key)) (part.*table).put(*thing);
  };
  for (const Ref& ref : withContents(level, selection)) {
    if (ref.kind == Kind::settings) continue;
    keep(&Level::spaces, spaceOf(level, ref));
    if (ref.kind == Kind::material) keep(&Level::materials, ref.key);
    if (ref.kind == Kind::group) keep(&Level::groups, ref.key);
    if (ref.kind == Kind::light) keep(&Level::lights, ref.key);
    if (ref.kind == Kind::probe) keep(&Level::probes, ref.key);
    if (ref.kind == Kind::volume) keep(&Level::volumes, ref.key);
    if (ref.kind == Kind::rule) keep(&Level::rules, ref.key);
    if (ref.kind == Kind::portal) {
      keep(&Level::portals, ref.key);
      keep(&Level::materials, level.portals.find(ref.key)->frameMaterial);
    }
    if (ref.kind == Kind::object) {
      keep(&Level::objects, ref.key);
      keep(&Level::materials, level.objects.find(ref.key)->material);
      for (const Id& material : level.objects.find(ref.key)->faces) keep(&Level::materials, material);
    }
  }
  // A button comes with what it does.
  for (const Rule* rule : level.rules.inOrder()) {
    const Selection watched = watchedBy(*rule);
    const auto isKept = [&](const Ref& ref) { return exists(part, ref); };
    if (!watched.empty() && std::ranges::all_of(watched, isKept)) part.rules.put(*rule);
  }
  return part;
}

Selection insertCopies(Level& level, const Level& part, const std::function<Id(const Id&)>& homes) {
  for (const Material* material : part.materials.inOrder()) {
    if (!level.materials.contains(material->id)) level.materials.put(*material);
  }
  std::set<std::pair<Id, int>> masks;
  level.portals.forEach([&](const Portal& portal) { masks.emplace(portal.space, portal.maskId.value_or(0)); });

  std::map<Ref, Ref> copies;
  Selection added;
  const auto copyAll = [&](auto table) {
    for (const auto* original : (part.*table).inOrder()) {
      auto copy = *original;
      copy.space = homes(original->space);
      copy.id = freshId(level, refOf(copy).kind, stemOf(*original), copy.space);
      added.push_back(copies[refOf(*original)] = refOf(copy));
      (level.*table).put(std::move(copy));
    }
  };
  forEachMemberTable(copyAll);

  Selection outermost;
  for (const Ref& ref : added) {
    editEntry(level, ref, [&](Entry& entry) {
      auto& member = static_cast<SpaceEntry&>(entry);
      if (const auto group = copies.find({Kind::group, member.group}); group != copies.end()) {
        member.group = group->second.key;
      } else {
        const Group* around = level.groups.find(member.group);
        if (!around || around->space != member.space) member.group.clear();
        outermost.push_back(ref);
      }
      if (ref.kind == Kind::object) {
        changeCutTargets(static_cast<Object&>(entry), [&](Id& id) {
          if (const auto copy = copies.find({Kind::object, id}); copy != copies.end()) id = copy->second.key;
        });
      }
      if (ref.kind != Kind::portal) return;
      auto& portal = static_cast<Portal&>(entry);
      const auto exit = copies.find({Kind::portal, portal.link});
      portal.mountedOn.reset();
      portal.link = exit == copies.end() ? Id() : exit->second.key;
      if (portal.maskId && !masks.emplace(portal.space, *portal.maskId).second) portal.maskId.reset();
    });
  }
  // A cut that was copied without any of its targets holes what it finds in its new place.
  for (const Ref& ref : ofKind(added, Kind::object)) {
    const Object& object = *level.objects.find(ref.key);
    if (!object.cut || !object.only || !object.only->empty()) continue;
    Object cut = object;
    recordCutTargets(level, cut);
    std::erase_if(*cut.only, [&](const Id& id) { return std::ranges::count(added, Ref{Kind::object, id}) > 0; });
    level.objects.put(std::move(cut));
  }
  for (const Rule* original : part.rules.inOrder()) {
    Rule rule = *original;
    rule.id = freshId(level, Kind::rule, rule.id);
    changeNames(Kind::rule, rule, [&](Kind kind, Id& id) {
      if (const auto copy = copies.find({kind, id}); copy != copies.end()) id = copy->second.key;
    });
    if (added.empty()) outermost.push_back(refOf(rule));
    level.rules.put(std::move(rule));
  }
  return outermost;
}

Result<Selection> duplicate(Level& level, const Selection& selection) {
  const Level part = extract(level, selection);
  std::map<Id, Id> newSpaces;
  Selection copies;
  const auto copyEntry = [&](auto& table, const Ref& ref) {
    auto copy = *table.find(ref.key);
    copy.id = freshId(level, ref.kind, ref.key);
    copies.push_back(refOf(copy));
    table.put(std::move(copy));
    return copies.back().key;
  };
  for (const Ref& ref : ofKind(selection, Kind::space)) newSpaces[ref.key] = copyEntry(level.spaces, ref);
  for (const Ref& ref : ofKind(selection, Kind::material)) copyEntry(level.materials, ref);
  const auto homes = [&](const Id& space) { return newSpaces.contains(space) ? newSpaces[space] : space; };
  for (const Ref& ref : insertCopies(level, part, homes)) {
    if (ref.kind == Kind::rule || part.spaces.contains(spaceOf(level, ref))) copies.push_back(ref);
  }
  if (copies.empty()) return fail("Select something to duplicate.");
  return copies;
}

}  // namespace limen::inline edits
