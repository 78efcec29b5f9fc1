#include "editor/engine/level/level.h"

namespace limen::inline level {
namespace {

/// The inverse of actionRef().
std::pair<Id, std::size_t> splitActionRef(const Ref& ref) {
  return {ref.key.substr(ref.key.find(' ') + 1), std::stoul(ref.key)};
}

/// Calls `visit(T*)` with a null pointer to the type of a kind that has a table.
template <class Visit>
void visitType(Kind kind, Visit&& visit) {
  static const Level empty;
  visitTable(empty, kind, [&]<class T>(const Table<T>& /*table*/) { visit(static_cast<T*>(nullptr)); });
}

template <class Visit>
void forEachTable(Visit&& visit) {
  visit(&Level::materials);
  visit(&Level::spaces);
  forEachSpaceEntryTable(visit);
  visit(&Level::bookmarks);
  visit(&Level::rules);
  visit(&Level::walks);
  visit(&Level::prefabs);
  visit(&Level::entityTypes);
}

bool areEqual(const std::shared_ptr<const Level>& one, const std::shared_ptr<const Level>& other) {
  return one == other || changesBetween(one ? *one : Level(), other ? *other : Level()).empty();
}

}  // namespace

bool Override::operator==(const Override& other) const {
  if (member != other.member || kind != other.kind || keys != other.keys || yaml != other.yaml) return false;
  bool isEqual = values == other.values;
  if (isEqual || !values || !other.values) return isEqual;
  visitType(kind, [&]<class T>(T* /*type*/) {
    isEqual = static_cast<const T&>(*values) == static_cast<const T&>(*other.values);
  });
  return isEqual;
}

bool Prefab::operator==(const Prefab& other) const {
  return Entry::operator==(other) && file == other.file && fileError == other.fileError &&
         areEqual(contents, other.contents) && areEqual(source, other.source);
}

std::vector<const Entry*> entriesOf(const Level& level, Kind kind) {
  std::vector<const Entry*> entries;
  visitTable(level, kind, [&](const auto& table) { std::ranges::copy(table.inOrder(), std::back_inserter(entries)); });
  return entries;
}

void forEachEntry(const Level& level, Kind kind, const std::function<void(const Entry&)>& visit) {
  visitTable(level, kind, [&](const auto& table) { table.forEach(visit); });
}

Ref refOf(Kind kind, const Entry& entry) {
  return kind == Kind::light ? refOf(static_cast<const Light&>(entry)) : Ref{kind, entry.id};
}

std::shared_ptr<Entry> makeEntry(Kind kind) {
  std::shared_ptr<Entry> entry;
  visitType(kind, [&]<class T>(T* /*type*/) { entry = std::make_shared<T>(); });
  return entry;
}

std::shared_ptr<Entry> cloneEntry(Kind kind, const Entry& entry) {
  std::shared_ptr<Entry> copy;
  visitType(kind, [&]<class T>(T* /*type*/) { copy = std::make_shared<T>(static_cast<const T&>(entry)); });
  return copy;
}

void putEntry(Level& level, Kind kind, const Entry& entry) {
  visitTable(level, kind, [&]<class T>(Table<T>& table) { table.put(static_cast<const T&>(entry)); });
}

void eraseEntry(Level& level, const Ref& ref) {
  visitTable(level, ref.kind, [&](auto& table) { table.erase(ref.key); });
}

std::size_t entryCountOf(const Level& level) {
  std::size_t count = 0;
  for (std::size_t kind = 0; kind < kKindCount; ++kind)
    visitTable(level, static_cast<Kind>(kind), [&](const auto& table) { count += table.size(); });
  return count;
}

const char* nameOf(Kind kind) {
  constexpr std::array names{"level",    "material", "space",   "object", "portal",  "light",  "group",
                             "bookmark", "probe",    "volume",  "rule",   "walk",    "prefab", "entity-type",
                             "entity",   "action",   "surface", "field",  "waypoint"};
  return names[static_cast<std::size_t>(kind)];
}

const Entry* findEntry(const Level& level, const Ref& ref) {
  if (ref.kind == Kind::action) {
    const auto [id, index] = splitActionRef(ref);
    const Rule* rule = level.rules.find(id);
    return rule && index < rule->then.size() ? &rule->then[index] : nullptr;
  }
  const Entry* entry = ref.kind == Kind::settings ? &level.settings : nullptr;
  visitTable(level, ref.kind, [&](const auto& table) { entry = table.find(ref.key); });
  return entry;
}

const SpaceEntry* findSpaceEntry(const Level& level, const Ref& ref) {
  return ref.kind == Kind::group ? static_cast<const SpaceEntry*>(level.groups.find(ref.key)) : findPlaced(level, ref);
}

const PlacedEntry* findPlaced(const Level& level, const Ref& ref) {
  const bool placed = ref.kind != Kind::group && isSpaceEntry(ref.kind);
  return placed ? static_cast<const PlacedEntry*>(findEntry(level, ref)) : nullptr;
}

Ref editEntry(Level& level, const Ref& ref, const std::function<void(Entry&)>& change) {
  if (ref.kind == Kind::settings) change(level.settings);
  if (ref.kind == Kind::action && findEntry(level, ref)) {
    const auto parts = splitActionRef(ref);
    level.rules.edit(parts.first, [&](Rule& rule) { change(rule.then[parts.second]); });
  }
  Ref after = ref;
  visitTable(level, ref.kind, [&](auto& table) {
    table.edit(ref.key, [&](auto& entry) {
      change(entry);
      after = refOf(entry);
    });
  });
  return after;
}

std::vector<const Group*> ancestorGroups(const Level& level, const SpaceEntry& entry) {
  std::vector<const Group*> groups;
  for (const SpaceEntry* inner = &entry; !inner->group.empty();) {
    const Group* group = level.groups.find(inner->group);
    if (!group || std::ranges::count(groups, group) > 0) break;
    groups.push_back(group);
    inner = group;
  }
  return groups;
}

GroupMembers membersByGroup(const Level& level) {
  GroupMembers members;
  level.groups.forEach([&](const Group& group) { members[group.id]; });
  if (members.empty()) return members;
  forEachPlayedTable([&](auto table) {
    for (const auto* entry : (level.*table).inOrder()) {
      for (const Group* group : ancestorGroups(level, *entry)) members[group->id].push_back(refOf(*entry));
    }
  });
  return members;
}

bool isHidden(const Level& level, const SpaceEntry& entry) {
  return entry.hidden || std::ranges::any_of(ancestorGroups(level, entry), &Group::hidden);
}

bool isLocked(const Level& level, const SpaceEntry& entry) {
  return entry.locked || std::ranges::any_of(ancestorGroups(level, entry), &Group::locked);
}

Spawn spawnOf(const Level& level) {
  Spawn spawn = level.settings.spawn.value_or(Spawn{});
  if (!level.spaces.contains(spawn.space)) spawn.space = level.spaces.empty() ? Id() : level.spaces.inOrder()[0]->id;
  return spawn;
}

glm::dvec3 upOf(const Level& level, const Id& space) {
  const Space* found = level.spaces.find(space);
  return found && glm::length(found->gravity) > 1e-9 ? -glm::normalize(found->gravity) : glm::dvec3(0, 1, 0);
}

Lattice latticeOf(const Space& space) {
  if (!space.wrap || space.wrap->size == glm::dvec3(0)) return {};
  const Wrap& wrap = *space.wrap;
  const int first = wrap.size.x > 0 ? 0 : (wrap.size.y > 0 ? 1 : 2);
  const int axis = wrap.offsetAxis == OffsetAxis::first ? first : static_cast<int>(wrap.offsetAxis) - 1;
  Lattice lattice{wrap.size, wrap.repeats, wrap.size[axis] > 0 ? wrap.offset : glm::dvec3(0), axis};
  lattice.shear[axis] = 0;
  return lattice;
}

Lattice latticeOf(const Level& level, const Id& space) {
  const Space* found = level.spaces.find(space);
  return found ? latticeOf(*found) : Lattice();
}

const Portal* exitOf(const Level& level, const Portal& portal) {
  return portal.link.empty() || portal.isMirror ? nullptr : level.portals.find(portal.link);
}

const Id& activeLinkOf(const Portal& portal) {
  static const Id none;
  return portal.closed || portal.isMirror ? none : portal.link;
}

const Portal* activeExitOf(const Level& level, const Portal& portal) {
  return portal.closed ? nullptr : exitOf(level, portal);
}

const Portal* visibleExitOf(const Level& level, const Portal& portal) {
  return portal.isMirror && !portal.closed ? &portal : activeExitOf(level, portal);
}

Changes changesBetween(const Level& before, const Level& after) {
  Changes changes;
  if (before.settings != after.settings) changes.emplace_back();
  forEachTable([&](auto table) {
    (after.*table).forEachChangeSince(before.*table, [&](const auto* old, const auto* now) {
      changes.push_back(refOf(now ? *now : *old));
    });
  });
  std::ranges::sort(changes);
  return changes;
}

bool isCopyOf(const Level& one, const Level& other) {
  bool isCopy = one.settings == other.settings;
  forEachTable([&](auto table) { isCopy = isCopy && (one.*table).isCopyOf(other.*table); });
  return isCopy;
}

}  // namespace limen::inline level
