// A pillar with several rooms around it. Two portals stand back to back between the pillar and a wall: one leads to
// the next room, and the other to the one before.
#include "editor/edits/add_remove.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/search.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

bool isInRoom(const Object& room, const glm::dvec3& point) {
  return interiorBoundsOf(room).contains(transformPoint(glm::inverse(poseOf(room)), point));
}

/// The smallest; null if there is none.
const Object* roomAround(const Level& level, const Object& pillar) {
  const Object* found = nullptr;
  const auto sizeOf = [](const Object& room) { return glm::length(interiorBoundsOf(room).size()); };
  for (const Object* room : level.objects.inOrder()) {
    if (room->space != pillar.space || !room->isRoom() || room->cut() || !isInRoom(*room, pillar.position)) continue;
    if (!found || sizeOf(*room) < sizeOf(*found)) found = room;
  }
  return found;
}

/// A copy for another space, which refers to nothing in this one.
Object copyFor(const Id& space, Object entry) {
  entry.id = stemOf(entry);
  entry.space = space;
  entry.owner = entry.group = entry.parent = {};
  entry.annotations = {};
  return entry;
}

bool isOpeningIn(const Object& room, const Object& object) {
  if (!object.cut() || !cutApplies(object, room, false)) return false;
  const Aabb box = transformed(localBoundsOf(object), glm::inverse(poseOf(room)) * poseOf(object));
  const Aabb interior = interiorBoundsOf(room);
  return !interior.contains(box.min + kFlushTolerance) || !interior.contains(box.max - kFlushTolerance);
}

/// What rules watch or act on, with the contents of such groups, and all that moves.
std::set<Ref> interactiveEntriesOf(const Level& level) {
  Selection entries;
  level.rules.forEach([&](const Rule& rule) {
    std::ranges::copy(watchedBy(rule), std::back_inserter(entries));
    for (const Action& action : rule.then) std::ranges::copy(targetsOf(action), std::back_inserter(entries));
  });
  std::erase_if(entries, [](const Ref& ref) { return !isSpaceEntry(ref.kind); });
  const MotionHierarchy motion(level);
  for (const MotionNode& node : motion.nodes()) std::ranges::copy(node.entries, std::back_inserter(entries));
  entries = withContents(level, entries);
  return {entries.begin(), entries.end()};
}

/// A fragment with the room's lights and objects that never change in play, but not the openings in its walls.
Level sceneryIn(const Level& level, const Object& room, const Object& pillar) {
  std::set<Ref> excluded = interactiveEntriesOf(level);
  excluded.insert({refOf(room), refOf(pillar)});
  const auto isScenery = [&](const Ref& ref) {
    if (!isSpaceEntry(ref.kind) || excluded.contains(ref) || isAbsent(level, *findSpaceEntry(level, ref))) return false;
    const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
    return object ? !object->body() && !isOpeningIn(room, *object) : ref.kind == Kind::light || ref.kind == Kind::group;
  };
  Selection candidates = entriesInside(level, {refOf(room)});
  level.lights.forEach([&](const Light& light) {
    if (light.space == room.space && isInRoom(room, light.position)) candidates.push_back(refOf(light));
  });
  candidates = withContents(level, withDependants(level, candidates));

  // The rest is erased first, or it would be copied as a dependant. A group that loses a member goes too,
  // and an instance goes whole unless it holds the room itself.
  Level remaining = level;
  Selection instances;
  for (const Ref& ref : candidates) {
    if (isScenery(ref)) continue;
    eraseEntry(remaining, ref);
    if (!isSpaceEntry(ref.kind)) continue;
    for (const Group* group : ancestorGroups(level, *findSpaceEntry(level, ref))) {
      remaining.groups.erase(group->id);
      if (group->isInstance() && !isMemberOf(level, room, group->id)) instances.push_back(refOf(*group));
    }
  }
  for (const Ref& ref : withContents(level, instances)) eraseEntry(remaining, ref);
  remaining.rules = {};
  std::erase_if(candidates, [&](const Ref& ref) { return !exists(remaining, ref); });
  return extractFragment(remaining, candidates);
}

/// The rectangle from the pillar to a wall, and from the floor to the ceiling.
struct Seam {
  glm::dmat4 pose{1};  ///< +X points to the wall
  glm::dvec2 size{0};
  double opposite = 0;  ///< the distance from the pillar's axis to the wall on its other side
  double radius = 0;    ///< from that axis to the seam
};

Geometry geometryOf(const Object& object) {
  Level alone;
  alone.objects.put(object);
  return Geometry(alone);
}

/// It goes where it cuts the fewest things, the spawn among them, and then to the nearest wall.
Result<Seam> findSeam(const Level& level, const Object& room, const Object& pillar) {
  const Geometry walls = geometryOf(room);
  const Geometry column = geometryOf(pillar);
  const Geometry all(level);
  const glm::dvec3 up = upOf(level, pillar.space);
  const auto distanceToward = [&](const glm::dvec3& direction) {
    return distanceToSurface(walls, room.space, {pillar.position, direction}).value_or(0);
  };
  const glm::dvec2 heights(-distanceToward(-up), distanceToward(up));
  const Spawn spawn = spawnOf(level);
  const double reach = 2 * level.settings.player.radius;
  const Aabb aroundSpawn = spawn.space == room.space ? Aabb{spawn.position - reach, spawn.position + reach} : Aabb();
  std::optional<std::pair<std::size_t, Seam>> best;
  for (const double yaw : {0, 90, 180, 270}) {
    const glm::dmat3 axes = rotationMatrix(room.rotation) * rotationMatrix({0, yaw, 0});
    const double toWall = distanceToward(axes[0]);
    const Ray fromWall{pillar.position + axes[0] * toWall, -axes[0]};
    const glm::dvec2 size(distanceToSurface(column, room.space, fromWall).value_or(0), heights[1] - heights[0]);
    if (size.x < 3 * level.settings.player.radius) continue;
    const glm::dvec3 centre = fromWall.at(size.x / 2) + up * (heights[0] + size.y / 2);
    const Seam seam{poseFrom(centre, axes), size, distanceToward(-axes[0]), toWall - size.x};
    const Aabb bounds = transformed(Aabb{{size / -2.0, 0}, {size / 2.0, 0}}, seam.pose);
    const std::size_t count = all.objectsIn(room.space, bounds).size() + (bounds.overlaps(aroundSpawn) ? 1 : 0) +
                              all.portalsOf(room.space, [&](const Aabb& box) { return box.overlaps(bounds); }).size();
    if (!best || std::pair(count, size.x) < std::pair(best->first, best->second.size.x)) best = {count, seam};
  }
  if (!best) return fail("There must be room to walk around " + inQuotes(pillar.id) + ".");
  return best->second;
}

}  // namespace

Result<> makePillarOfRooms(Draft& draft, int rooms) {
  Result<Object> pillar = selectedShape(draft, {Shape::box, Shape::cylinder}, "a box or a cylinder in a room");
  if (!pillar) return tl::unexpected(pillar.error());
  const Level before = draft.level;
  const Object* room = roomAround(before, *pillar);
  if (!room) return fail(inQuotes(pillar->id) + " must stand inside a room.");
  const Result<Seam> seam = findSeam(before, *room, *pillar);
  if (!seam) return tl::unexpected(seam.error());

  Level& level = draft.level;
  const glm::dmat4 centre = seam->pose * translation({-seam->size.x / 2 - seam->radius, 0, 0});
  storePosition(pillar->position, centre[3]);
  pillar->edit().size.y = roundNoise(seam->size.y);
  level.objects.put(*pillar);
  const Level scenery = sceneryIn(before, *room, *pillar);
  std::vector<Id> spaces{pillar->space};
  for (int index = 1; index < rooms; ++index) {
    const Id& space =
        spaces.emplace_back(addSpaceLike(level, pillar->space, pillar->space + "-" + std::to_string(index + 1)));
    addObject(level, copyFor(space, *room));
    addObject(level, copyFor(space, *pillar));
    insertCopies(level, scenery, [&](const Id& /*from*/) { return space; });
    const double size = std::min(seam->opposite / 4, seam->size.y / 3);
    const glm::dvec3 place(size - seam->opposite, (size - seam->size.y) / 2, 0);
    addLandmark(level, space, centre * translation(place), size, index - 1, rooms - 1);
  }
  draft.selection.clear();
  for (int index = 0; index < rooms; ++index) {
    const Selection ends = addPair(level, portalAt("onward", spaces[index], seam->pose, seam->size),
                                   portalAt("back", spaces[(index + 1) % rooms], turnedAround(seam->pose), seam->size));
    if (index == 0) draft.selection = {ends[0]};
  }
  return {};
}

}  // namespace limen::inline edits
