#include "editor/edits/add_remove.h"

#include <set>

#include "editor/edits/comment_preservation.h"
#include "editor/edits/naming.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

template <class T>
Ref addEntry(const Level& level, Table<T>& table, T entry, const Id& stem) {
  Id space;
  if constexpr (std::is_base_of_v<SpaceEntry, T>) space = entry.space;
  entry.id = uniqueId(level, refOf(entry).kind, entry.id.empty() ? stem : entry.id, space);
  Ref ref = refOf(entry);
  table.put(std::move(entry));
  return ref;
}

glm::dvec3 defaultSize(Shape shape) {
  switch (shape) {
    case Shape::room: return {6, 3, 6};
    case Shape::ramp: return {2, 1, 3};
    case Shape::stairs: return {2, 2, 3};
    case Shape::cylinder: return {1, 2, 1};
    case Shape::arch: return {2, 3, 0.5};
    default: return {1, 1, 1};
  }
}

/// Appends the rules that refer to these entries alone, in their trigger and in every action.
Selection withOrphanedRules(const Level& level, Selection entries) {
  const std::set<Ref> removed(entries.begin(), entries.end());
  const auto areAllRemoved = [&](const Selection& refs) {
    return !refs.empty() && std::ranges::all_of(refs, [&](const Ref& ref) { return removed.contains(ref); });
  };
  level.rules.forEach([&](const Rule& rule) {
    if (!removed.contains(refOf(rule)) && areAllRemoved(watchedBy(rule)) && !rule.then.empty() &&
        std::ranges::all_of(rule.then, areAllRemoved, targetsOf))
      entries.push_back(refOf(rule));
  });
  return entries;
}

void clearReferences(Level& level, const std::set<Ref>& removed) {
  const Level before = level;
  // With its space cleared, such an action would change the gravity of whichever space the player is in.
  const auto setsGravityThere = [&](const Action& action) {
    return action.as<GravityAction>() && removed.contains({Kind::space, action.as<GravityAction>()->space});
  };
  before.rules.forEach([&](const Rule& rule) {
    if (std::ranges::any_of(rule.then, setsGravityThere))
      level.rules.edit(rule.id, [&](Rule& changed) { std::erase_if(changed.then, setsGravityThere); });
  });
  changeAllReferences(level, [&](Kind kind, Id& id) {
    if (removed.contains({kind, id})) id.clear();
  });
  before.bookmarks.forEach([&](const Bookmark& bookmark) {
    if (removed.contains({Kind::space, bookmark.space})) level.bookmarks.erase(bookmark.id);
  });
}

}  // namespace

Ref addObject(Level& level, Object object) {
  const Id stem = object.cut() ? "cut" : nameOf(object.shape());
  return addEntry(level, level.objects, std::move(object), stem);
}

Ref addPortal(Level& level, Portal portal) { return addEntry(level, level.portals, std::move(portal), "portal"); }
Ref addLight(Level& level, Light light) { return addEntry(level, level.lights, std::move(light), "light"); }
Ref addProbe(Level& level, Probe probe) { return addEntry(level, level.probes, std::move(probe), "probe"); }
Ref addVolume(Level& level, Volume volume) { return addEntry(level, level.volumes, std::move(volume), "volume"); }
Ref addEntity(Level& level, const EntityType& type, const Id& space, const glm::dmat4& ground) {
  Entity entity;
  entity.space = space;
  entity.type = type.id;
  if (type.isVolume) entity.size = type.size;
  // It faces the viewer.
  setPose(entity, ground * poseOf({0, -localBoundsOf(level, entity).min.y, 0}, {0, type.isVolume ? 0 : 180, 0}));
  return addEntry(level, level.entities, std::move(entity), type.id);
}

Ref addMaterial(Level& level) { return addEntry(level, level.materials, Material(), "material"); }
Ref addSpace(Level& level, const Id& wanted) { return addEntry(level, level.spaces, Space(), wanted); }

Object defaultObject(const Level& level, Shape shape, const Id& space, const glm::dmat4& ground) {
  Object object;
  object.space = space;
  object.edit().shape = shape;
  object.edit().size = defaultSize(shape);
  if (shape == Shape::stairs) object.edit().steps = stepsFor(level, object.size().y);
  setPose(object, ground * translation({0, object.size().y / 2, 0}));
  return object;
}

Portal defaultPortal(const Level& level, const Id& space, const glm::dmat4& sill) {
  const PlayerSettings& player = level.settings.player;
  Portal portal;
  portal.space = space;
  portal.size = {roundNoise(player.radius * 5), roundNoise(player.height / 0.72)};
  setPose(portal, sill * translation({0, portal.size.y / 2, 0}));
  return portal;
}

int stepsFor(const Level& level, double height) {
  const double rise = std::max(level.settings.player.stepHeight * 5 / 7, 0.01);
  return static_cast<int>(std::clamp(std::ceil(height / rise - 1e-6), 1.0, 256.0));
}

Result<> remove(Level& level, const Selection& selection) {
  const Selection all = withOrphanedRules(level, withContents(level, selection));
  const std::set<Ref> removed(all.begin(), all.end());
  if (!level.spaces.empty() && ofKind(all, Kind::space).size() == level.spaces.size()) {
    return fail("A level needs at least one space.");
  }
  for (const Ref& ref : ofKind(all, Kind::material)) {
    if (const Id& prefab = level.materials.find(ref.key)->owner; !prefab.empty())
      return fail(inQuotes(ref.key) + " comes from the file of the prefab " + inQuotes(prefab) + ", so it stays.");
  }
  if (removed.contains(spawnRef()) || removed.contains({Kind::space, spawnOf(level).space}))
    level.settings.spawn.reset();
  preserveComments(level, removed);
  for (const Ref& ref : all) {
    if (ref.kind != Kind::prefab) eraseEntry(level, ref);
  }
  for (const Ref& ref : ofKind(all, Kind::prefab)) {
    if (Result<> gone = removePrefab(level, ref.key); !gone) return gone;
  }
  clearReferences(level, removed);
  return {};
}

Selection withOpenings(const Level& level, Selection selection) {
  const Selection contents = withContents(level, selection);
  std::set<Ref> known(contents.begin(), contents.end());
  const auto isRemoved = [&](const Id& object) { return known.contains({Kind::object, object}); };
  for (const Ref& ref : attachmentsOn(level, ofKind(contents, Kind::object))) {
    const Object* cut = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
    if (cut && cut->cutTargets() && !std::ranges::all_of(*cut->cutTargets(), isRemoved)) continue;
    if (known.insert(ref).second) selection.push_back(ref);
  }
  return selection;
}

Level blankLevel() {
  Level level;
  const Id space = addSpace(level, "main").key;
  Object ground = defaultObject(level, Shape::box, space, translation({0, -1, 0}));
  ground.id = "ground";
  ground.edit().size = {40, 1, 40};
  addObject(level, ground);
  level.settings.spawn = Spawn{space, {0, 0, 5}};
  return level;
}

const char* nameOf(Shape shape) {
  return findProperty(Kind::object, "shape")->choices[static_cast<std::size_t>(shape)].c_str();
}

}  // namespace limen::inline edits
