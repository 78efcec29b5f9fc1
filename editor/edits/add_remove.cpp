#include "editor/edits/add_remove.h"

#include <set>

#include "editor/edits/comment_preservation.h"
#include "editor/edits/naming.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/rule_analysis.h"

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
  const auto clearIfRemoved = [&](Kind kind, Id& id) {
    if (removed.contains({kind, id})) id.clear();
  };
  const auto isRemovedObject = [&](const Id& id) { return removed.contains({Kind::object, id}); };
  editAll(level.portals, [&](Portal& portal) {
    if (portal.mountedOn && std::ranges::any_of(*portal.mountedOn, isRemovedObject)) portal.mountedOn.reset();
    clearIfRemoved(Kind::portal, portal.link);
    clearIfRemoved(Kind::material, portal.frameMaterial);
  });
  if (std::ranges::any_of(removed, [](const Ref& ref) { return ref.kind == Kind::material; })) {
    editAll(level.objects, [&](Object& object) {
      forEachMaterial(object, [&](Id& material) { clearIfRemoved(Kind::material, material); });
    });
  }
  remapCutTargets(level, [&](Id& id) { clearIfRemoved(Kind::object, id); });
  changeParents(level, [&](Id& id) { clearIfRemoved(Kind::object, id); });
  changeRuleAndWalkReferences(level, clearIfRemoved);
  before.bookmarks.forEach([&](const Bookmark& bookmark) {
    if (removed.contains({Kind::space, bookmark.space})) level.bookmarks.erase(bookmark.id);
  });
}

}  // namespace

Ref addObject(Level& level, Object object) {
  const Id stem = object.cut ? "cut" : nameOf(object.shape);
  return addEntry(level, level.objects, std::move(object), stem);
}

Ref addPortal(Level& level, Portal portal) { return addEntry(level, level.portals, std::move(portal), "portal"); }
Ref addLight(Level& level, Light light) { return addEntry(level, level.lights, std::move(light), "light"); }
Ref addProbe(Level& level, Probe probe) { return addEntry(level, level.probes, std::move(probe), "probe"); }
Ref addVolume(Level& level, Volume volume) { return addEntry(level, level.volumes, std::move(volume), "volume"); }
Ref addMaterial(Level& level) { return addEntry(level, level.materials, Material(), "material"); }
Ref addSpace(Level& level, const Id& wanted) { return addEntry(level, level.spaces, Space(), wanted); }

Object defaultObject(const Level& level, Shape shape, const Id& space, const glm::dmat4& ground) {
  Object object;
  object.space = space;
  object.shape = shape;
  object.size = defaultSize(shape);
  if (shape == Shape::stairs) object.steps = stepsFor(level, object.size.y);
  setPose(object, ground * translation({0, object.size.y / 2, 0}));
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
  if (removed.contains(spawnRef()) || removed.contains({Kind::space, spawnOf(level).space}))
    level.settings.spawn.reset();
  preserveComments(level, removed);
  for (const Ref& ref : all) visitTable(level, ref.kind, [&](auto& table) { table.erase(ref.key); });
  clearReferences(level, removed);
  return {};
}

Level blankLevel() {
  Level level;
  const Id space = addSpace(level, "main").key;
  Object ground = defaultObject(level, Shape::box, space, translation({0, -1, 0}));
  ground.id = "ground";
  ground.size = {40, 1, 40};
  addObject(level, ground);
  level.settings.spawn = Spawn{space, {0, 0, 5}};
  return level;
}

const char* nameOf(Shape shape) {
  return findProperty(Kind::object, "shape")->choices[static_cast<std::size_t>(shape)].c_str();
}

}  // namespace limen::inline edits
