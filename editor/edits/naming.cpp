#include "editor/edits/naming.h"

#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

bool isTaken(const Level& level, Kind kind, const Id& id, const Id& space) {
  if (kind == Kind::object || kind == Kind::portal || kind == Kind::group || kind == Kind::entity)
    return level.objects.contains(id) || level.portals.contains(id) || level.groups.contains(id) ||
           level.entities.contains(id);
  return findEntry(level, refIn(space, kind, id)) != nullptr;
}

/// The new id of what an instance or a prefab owns, which starts with its owner's.
Id newIdOf(const Level& level, const Ref& ref, const std::map<Ref, Id>& ids) {
  if (const auto found = ids.find(ref); found != ids.end()) return found->second;
  const Entry* entry = findEntry(level, ref);
  Id id = idOf(ref);
  if (!entry || entry->owner.empty()) return id;
  // A copy's id starts with that of its innermost instance. A file's definition starts with that of its prefab.
  if (!id.starts_with(entry->owner + '/')) return id;
  const Id owner = newIdOf(level, {isMemberKind(ref.kind) ? Kind::group : Kind::prefab, entry->owner}, ids);
  return id.replace(0, entry->owner.size(), owner);
}

void renameOverriddenMembers(const Level& before, Level& level, const std::map<Ref, Id>& ids) {
  before.groups.forEach([&](const Group& instance) {
    if (instance.overrides.empty()) return;
    const Id id = newIdOf(before, refOf(instance), ids);
    level.groups.edit(id, [&](Group& changed) {
      for (Override& one : changed.overrides) {
        const Id copy =
            one.values ? newIdOf(before, refIn(instance.space, one.kind, instance.id + '/' + one.member), ids) : Id();
        if (copy.starts_with(id + '/')) one.member = copy.substr(id.size() + 1);
      }
    });
  });
}

/// Its entries that have its prefix, the rules that are named after those, and the material that was made with it.
std::map<Ref, Id> namesAfterSpace(const Level& level, const Id& from, const Id& to) {
  std::map<Ref, Id> ids;
  const auto add = [&](const Ref& ref, const Id& id, const Id& space) {
    if (checkId(id) && !isTaken(level, ref.kind, id, space)) ids[ref] = id;
  };
  for (const Kind kind : kSpaceEntryKinds) {
    forEachEntry(level, kind, [&](const Entry& entry) {
      if (entry.owner.empty() && static_cast<const SpaceEntry&>(entry).space == from &&
          entry.id.starts_with(from + '-'))
        add(refOf(kind, entry), to + entry.id.substr(from.size()), from);
    });
  }
  level.rules.forEach([&](const Rule& rule) {
    for (const Ref& ref : rule.owner.empty() ? referencesOf(level, Kind::rule, rule) : std::vector<Ref>()) {
      const std::size_t start = ids.contains(ref) ? rule.id.find(idOf(ref)) : Id::npos;
      if (start != Id::npos) add(refOf(rule), Id(rule.id).replace(start, from.size(), to), {});
    }
  });
  if (const Material* material = level.materials.find(from); material && material->owner.empty())
    add(refOf(*material), to, {});
  return ids;
}

Ref renameSpace(Level& level, const Id& from, const Id& to) {
  renameEntries(level, namesAfterSpace(level, from, to));
  forEachSpaceEntryTable([&](auto table) {
    editAll(level.*table, [&](SpaceEntry& entry) { entry.space = entry.space == from ? to : entry.space; });
  });
  if (level.settings.spawn && level.settings.spawn->space == from) level.settings.spawn->space = to;
  const Ref space{Kind::space, from};
  return renameEntries(level, {{space, to}}).at(space);
}

/// Instances that are named after it follow: "lamp" and "lamp-2".
Ref renamePrefab(Level& level, const Id& from, const Id& to) {
  const Ref prefab{Kind::prefab, from};
  std::map<Ref, Id> ids{{prefab, to}};
  level.groups.forEach([&](const Group& group) {
    if (group.prefab != from || !group.owner.empty() || !group.id.starts_with(from) ||
        group.id.find_first_not_of("-0123456789", from.size()) != Id::npos)
      return;
    if (const Id id = to + group.id.substr(from.size()); checkId(id) && !isTaken(level, Kind::group, id, {}))
      ids[refOf(group)] = id;
  });
  return renameEntries(level, ids).at(prefab);
}

Result<Ref> renameMember(Level& level, const Ref& copy, Id name) {
  const Group instance = *level.groups.find(findEntry(level, copy)->owner);
  const Ref member = memberRefOf(level, instance, copy);
  if (name.starts_with(instance.id + '/')) name.erase(0, instance.id.size() + 1);
  if (name == idOf(member)) return copy;
  if (name.empty() || !findMembers(level, instance.prefab, name).empty())
    return fail("The prefab " + inQuotes(instance.prefab) + " cannot take the name " + inQuotes(name) + ".");
  const auto renameCopies = [&](Level& holder) {
    std::map<Ref, Id> ids;
    holder.groups.forEach([&](const Group& group) {
      if (group.prefab == instance.prefab)
        ids[copyRefOf(holder, group, contentsOf(level, group.prefab), member)] = Id(group.id).append("/").append(name);
    });
    return renameEntries(holder, ids);
  };
  Ref renamed = renameCopies(level).at(copy);
  const Table<Prefab> prefabs = level.prefabs;
  prefabs.forEach([&](const Prefab& prefab) {
    if (prefab.id != instance.prefab) editContents(level, prefab.id, renameCopies);
  });
  editContents(level, instance.prefab, [&](Level& contents) { renameEntries(contents, {{member, name}}); });
  return renamed;
}

}  // namespace

Id uniqueId(const Level& level, Kind kind, const Id& wanted, const Id& space) {
  const Id word = wanted.substr(0, wanted.find_last_not_of("-0123456789") + 1);
  const bool isPrefixed =
      !space.empty() && kind != Kind::light && !wanted.starts_with(space + "-") && word.find_first_of("-/") == Id::npos;
  Id stem = isPrefixed ? space + "-" + wanted : wanted;
  if (!isTaken(level, kind, stem, space)) return stem;
  long number = 2;
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash != Id::npos && stem[dash] == '-' && dash + 1 < stem.size() && stem.size() - dash < 9) {
    number = std::stol(stem.substr(dash + 1)) + 1;
    stem.resize(dash);
  }
  const auto taken = [&](long suffix) { return isTaken(level, kind, stem + "-" + std::to_string(suffix), space); };
  // Exponential search skips a long run of used numbers.
  while (taken(number)) {
    long stride = 1;
    while (taken(number + 2 * stride)) stride *= 2;
    number += stride;
  }
  return stem + "-" + std::to_string(number);
}

Id lastPartOf(const Id& id) { return id.substr(id.ends_with('/') ? 0 : id.rfind('/') + 1); }

Id stemOf(const SpaceEntry& entry) {
  Id id = lastPartOf(entry.id);
  const bool isPrefixed = id.starts_with(entry.space + "-") && id.size() > entry.space.size() + 1;
  return isPrefixed ? id.substr(entry.space.size() + 1) : id;
}

std::map<Ref, Ref> renameEntries(Level& level, const std::map<Ref, Id>& ids) {
  const Level before = level;
  std::map<Ref, Ref> renamed;
  const auto renameOne = [&](const Ref& ref) {
    Id id = newIdOf(before, ref, ids);
    if (id == idOf(ref) || renamed.contains(ref) || !exists(before, ref)) return;
    // A copy gives way to an entry that has its id, as it does when it is expanded.
    while (exists(level, refIn(spaceOf(before, ref), ref.kind, id))) id += '~';
    renamed[ref] = editEntry(level, ref, [&](Entry& entry) {
      entry.id = id;
      if (!entry.owner.empty())
        entry.owner = newIdOf(before, {isMemberKind(ref.kind) ? Kind::group : Kind::prefab, entry.owner}, ids);
    });
  };
  for (const auto& [ref, id] : ids) renameOne(ref);
  if (renamed.empty()) return renamed;
  for (std::size_t index = 0; index < kKindCount; ++index) {
    const auto kind = static_cast<Kind>(index);
    forEachEntry(before, kind, [&](const Entry& entry) {
      if (!entry.owner.empty()) renameOne(refOf(kind, entry));
    });
  }
  renameOverriddenMembers(before, level, ids);
  changeAllReferences(level, [&](Kind kind, Id& key) {
    if (const auto found = renamed.find({kind, key}); found != renamed.end()) key = found->second.key;
  });
  return renamed;
}

Result<Ref> rename(Level& level, const Ref& ref, const Id& id) {
  const Entry* entry = findEntry(level, ref);
  if (!entry || ref.kind == Kind::settings) return fail("This has no id to change.");
  if (id == entry->id) return ref;
  if (const Result<> valid = checkId(id); !valid) return tl::unexpected(valid.error());
  if (!entry->owner.empty())
    return isMemberKind(ref.kind) ? renameMember(level, ref, id)
                                  : fail(inQuotes(entry->id) + " has its name from a file.");
  if (isTaken(level, ref.kind, id, spaceOf(level, ref))) return fail("The id '" + id + "' is already in use.");
  if (ref.kind == Kind::prefab) return renamePrefab(level, Id(ref.key), id);
  return ref.kind == Kind::space ? renameSpace(level, Id(ref.key), id) : renameEntries(level, {{ref, id}}).at(ref);
}

}  // namespace limen::inline edits
