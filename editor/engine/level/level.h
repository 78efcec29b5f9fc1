// The level as one value, cheap to copy, and the way to name and compare its parts.
#pragma once

#include <functional>
#include <vector>

#include "editor/engine/level/rules.h"
#include "editor/engine/level/table.h"
#include "editor/engine/level/walks.h"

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
};

/// An action and a waypoint are items: they stand in a list of a rule or a walk, and in no table.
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
  action,
  waypoint
};
inline constexpr std::size_t kKindCount = static_cast<std::size_t>(Kind::waypoint) + 1;
inline bool isItem(Kind kind) { return kind >= Kind::action; }

/// Names one entry of a level. The key is its id, but for lights: see keyOf().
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
/// For findEntry() and editEntry(). A change to an action counts as one to its rule.
inline Ref actionRef(const Id& rule, std::size_t index) { return {Kind::action, std::to_string(index) + ' ' + rule}; }

/// Calls `visit(table)` with the table that holds things of a kind. The settings and items have none.
template <class AnyLevel, class Visit>
void visitTable(AnyLevel& level, Kind kind, Visit&& visit) {
  switch (kind) {
    case Kind::settings:
    case Kind::action:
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
  }
}

/// The kinds that a space holds, in the order in which they are listed.
inline constexpr std::array kMemberKinds{Kind::group, Kind::object, Kind::portal,
                                         Kind::light, Kind::probe,  Kind::volume};

/// Calls `visit(table)` with a pointer to each of the level's tables of those kinds, in that order.
template <class Visit>
void forEachMemberTable(Visit&& visit) {
  visit(&Level::groups);
  visit(&Level::objects);
  visit(&Level::portals);
  visit(&Level::lights);
  visit(&Level::probes);
  visit(&Level::volumes);
}

/// "object", "portal" and so on.
const char* nameOf(Kind kind);

/// Each is null where the level has no such thing, or it is of another kind.
const Entry* findEntry(const Level& level, const Ref& ref);
const SpaceEntry* findMember(const Level& level, const Ref& ref);
const PlacedEntry* findPlaced(const Level& level, const Ref& ref);

/// The groups around a thing, innermost first.
std::vector<const Group*> groupsAround(const Level& level, const SpaceEntry& member);

/// By its own flag, or that of a group around it.
bool isHidden(const Level& level, const SpaceEntry& member);
bool isLocked(const Level& level, const SpaceEntry& member);

/// Changes an entry through its base class, and returns its ref afterwards: another if its key changed.
Ref editEntry(Level& level, const Ref& ref, const std::function<void(Entry&)>& change);

/// The spawn, or the origin where there is none, with its space filled in: empty only in a level without spaces.
Spawn spawnOf(const Level& level);

/// The portal that this one leads out of; null if it is unlinked or its link is broken.
const Portal* exitOf(const Level& level, const Portal& portal);

/// The same as things stand, for whatever looks or travels: a closed portal has none.
const Id& presentLinkOf(const Portal& portal);
const Portal* presentExitOf(const Level& level, const Portal& portal);

/// Every entry that was added, removed or changed, sorted.
using Changes = std::vector<Ref>;
Changes changesBetween(const Level& before, const Level& after);

}  // namespace limen::inline level
