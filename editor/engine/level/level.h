// The level as a value that is cheap to copy, with functions to look up and compare its entries.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "editor/engine/level/entities.h"
#include "editor/engine/level/rules/rules.h"
#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/table.h"
#include "renderer/core/lattice.h"

namespace limen::inline level {

struct Level {
  Settings settings;
  Table<Material> materials;
  Table<Space> spaces;
  Table<Object> objects;
  Table<Portal> portals;
  Table<Light> lights;
  Table<Group> groups;
  Table<Bookmark> bookmarks;
  Table<Probe> probes;
  Table<Volume> volumes;
  Table<Rule> rules;
  Table<Walk> walks;
  Table<Prefab> prefabs;
  Table<EntityType> entityTypes;
  Table<Entity> entities;
};

/// The kinds from `action` on are items: they are stored in a list of another entry, not in a table.
enum class Kind {
  settings,
  material,
  space,
  object,
  portal,
  light,
  group,
  bookmark,
  probe,
  volume,
  rule,
  walk,
  prefab,
  entityType,
  entity,
  action,
  surface,
  field,
  waypoint
};
inline constexpr std::size_t kKindCount = static_cast<std::size_t>(Kind::waypoint) + 1;
inline bool isItem(Kind kind) { return kind >= Kind::action; }

/// Identifies an entry of a level. The key is its id, except for lights: see keyOf().
struct Ref {
  Kind kind = Kind::settings;
  Id key;

  auto operator<=>(const Ref&) const = default;
};

inline Ref refOf(const Material& material) { return {Kind::material, material.id}; }
inline Ref refOf(const Space& space) { return {Kind::space, space.id}; }
inline Ref refOf(const Object& object) { return {Kind::object, object.id}; }
inline Ref refOf(const Portal& portal) { return {Kind::portal, portal.id}; }
inline Ref refOf(const Light& light) { return {Kind::light, keyOf(light)}; }
inline Ref refOf(const Group& group) { return {Kind::group, group.id}; }
inline Ref refOf(const Bookmark& bookmark) { return {Kind::bookmark, bookmark.id}; }
inline Ref refOf(const Probe& probe) { return {Kind::probe, probe.id}; }
inline Ref refOf(const Volume& volume) { return {Kind::volume, volume.id}; }
inline Ref refOf(const Rule& rule) { return {Kind::rule, rule.id}; }
inline Ref refOf(const Walk& walk) { return {Kind::walk, walk.id}; }
inline Ref refOf(const Prefab& prefab) { return {Kind::prefab, prefab.id}; }
inline Ref refOf(const EntityType& type) { return {Kind::entityType, type.id}; }
inline Ref refOf(const Entity& entity) { return {Kind::entity, entity.id}; }
/// `space` matters only for a light.
inline Ref refIn(const Id& space, Kind kind, const Id& id) {
  return {kind, kind == Kind::light ? lightKeyOf(space, id) : id};
}
inline Id idOf(const Ref& ref) { return ref.kind == Kind::light ? splitLightKey(ref.key).second : ref.key; }
/// For findEntry() and editEntry(). A change to an action counts as one to its rule.
inline Ref actionRef(const Id& rule, std::size_t index) { return {Kind::action, std::to_string(index) + ' ' + rule}; }

/// Calls `visit(table)` with the table for a kind. Settings and items have none.
template <class AnyLevel, class Visit>
void visitTable(AnyLevel& level, Kind kind, Visit&& visit) {
  switch (kind) {
    case Kind::settings:
    case Kind::action:
    case Kind::surface:
    case Kind::field:
    case Kind::waypoint: break;
    case Kind::material: visit(level.materials); break;
    case Kind::space: visit(level.spaces); break;
    case Kind::object: visit(level.objects); break;
    case Kind::portal: visit(level.portals); break;
    case Kind::light: visit(level.lights); break;
    case Kind::group: visit(level.groups); break;
    case Kind::bookmark: visit(level.bookmarks); break;
    case Kind::probe: visit(level.probes); break;
    case Kind::volume: visit(level.volumes); break;
    case Kind::rule: visit(level.rules); break;
    case Kind::walk: visit(level.walks); break;
    case Kind::prefab: visit(level.prefabs); break;
    case Kind::entityType: visit(level.entityTypes); break;
    case Kind::entity: visit(level.entities); break;
  }
}

/// The kinds that a space contains, in listing order.
inline constexpr std::array kSpaceEntryKinds{Kind::group, Kind::object, Kind::portal, Kind::light,
                                             Kind::probe, Kind::volume, Kind::entity};
/// The kinds that a prefab contains: those, and rules.
inline constexpr std::array kMemberKinds{Kind::group, Kind::object, Kind::portal, Kind::light,
                                         Kind::probe, Kind::volume, Kind::entity, Kind::rule};
inline bool isSpaceEntry(Kind kind) { return std::ranges::count(kSpaceEntryKinds, kind) > 0; }
inline bool isMemberKind(Kind kind) { return std::ranges::count(kMemberKinds, kind) > 0; }

/// Calls `visit(table)` with a member pointer to the table of each of those kinds, in that order.
template <class Visit>
void forEachSpaceEntryTable(Visit&& visit) {
  visit(&Level::groups);
  visit(&Level::objects);
  visit(&Level::portals);
  visit(&Level::lights);
  visit(&Level::probes);
  visit(&Level::volumes);
  visit(&Level::entities);
}

/// The same for the kinds that exist in play.
template <class Visit>
void forEachPlayedTable(Visit&& visit) {
  visit(&Level::objects);
  visit(&Level::portals);
  visit(&Level::lights);
  visit(&Level::volumes);
}

/// "object", "portal" and so on.
const char* nameOf(Kind kind);
/// The same, but "instance" for a group that is one.
inline const char* kindNameOf(Kind kind, const Entry& entry) {
  return kind == Kind::group && static_cast<const Group&>(entry).isInstance() ? "instance" : nameOf(kind);
}

/// Each returns null if the entry does not exist or is not of the returned type.
const Entry* findEntry(const Level& level, const Ref& ref);
const SpaceEntry* findSpaceEntry(const Level& level, const Ref& ref);
const PlacedEntry* findPlaced(const Level& level, const Ref& ref);

/// For code that handles every kind alike. The kind must have a table.
std::vector<const Entry*> entriesOf(const Level& level, Kind kind);
void forEachEntry(const Level& level, Kind kind, const std::function<void(const Entry&)>& visit);
Ref refOf(Kind kind, const Entry& entry);
std::shared_ptr<Entry> makeEntry(Kind kind);
std::shared_ptr<Entry> cloneEntry(Kind kind, const Entry& entry);
void putEntry(Level& level, Kind kind, const Entry& entry);
void eraseEntry(Level& level, const Ref& ref);

/// The limit on a level's entries, of all kinds together, with the members of its instances.
inline constexpr std::size_t kMaxEntries = 200000;
std::size_t entryCountOf(const Level& level);

/// Innermost first.
std::vector<const Group*> ancestorGroups(const Level& level, const SpaceEntry& entry);

/// The objects, portals, lights and volumes in each group and in the groups that it holds, in the level's order.
using GroupMembers = std::map<Id, std::vector<Ref>>;
GroupMembers membersByGroup(const Level& level);

/// By the entry's own flag, or that of an ancestor group.
bool isHidden(const Level& level, const SpaceEntry& entry);
bool isLocked(const Level& level, const SpaceEntry& entry);

/// Edits an entry through its base class. Returns its ref afterwards, which differs if its key changed.
Ref editEntry(Level& level, const Ref& ref, const std::function<void(Entry&)>& change);

/// The spawn, or else the origin. Its space is filled in, and is empty only if the level has no spaces.
Spawn spawnOf(const Level& level);

/// The opposite of the space's gravity; +Y without gravity.
glm::dvec3 upOf(const Level& level, const Id& space);

using Lattice = renderer::Lattice;
Lattice latticeOf(const Space& space);
/// One that does not repeat, if there is no such space.
Lattice latticeOf(const Level& level, const Id& space);

/// The exit portal; null if `portal` is a mirror, is unlinked, or its link is broken.
const Portal* exitOf(const Level& level, const Portal& portal);

/// The link and exit in effect for travel: a closed portal and a mirror have neither.
const Id& activeLinkOf(const Portal& portal);
const Portal* activeExitOf(const Level& level, const Portal& portal);
/// The exit for sight and light. An open mirror is its own.
const Portal* visibleExitOf(const Level& level, const Portal& portal);

/// Every entry that was added, removed or changed, sorted.
using Changes = std::vector<Ref>;
Changes changesBetween(const Level& before, const Level& after);
/// Whether one is an unchanged copy of the other. It compares no entries.
bool isCopyOf(const Level& one, const Level& other);

}  // namespace limen::inline level
