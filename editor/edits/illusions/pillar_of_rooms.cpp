// A pillar with several rooms around it. Two portals stand back to back between the pillar and a wall: one leads to
// the next room, and the other to the one before.
#include "editor/edits/add_remove.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/search.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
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

/// The room's lights and static objects. It leaves out all that rules watch or change, and the openings in the walls.
Level sceneryIn(const Level& level, const Object& room, const Object& pillar) {
  std::set<Id> excluded = changeableObjectsOf(level);
  excluded.insert({room.id, pillar.id});
  level.rules.forEach([&](const Rule& rule) {
    for (const Ref& watched : ofKind(watchedBy(rule), Kind::object)) excluded.insert(watched.key);
  });
  const auto isScenery = [&](const Ref& ref) {
    const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
    if (!object) return ref.kind == Kind::light || ref.kind == Kind::group;
    return !excluded.contains(object->id) && !object->body() && !(object->cut() && cutApplies(*object, room, false));
  };
  Selection scenery = withContents(level, entriesInside(level, {refOf(room)}));
  level.lights.forEach([&](const Light& light) {
    if (light.space == room.space && isInRoom(room, light.position)) scenery.push_back(refOf(light));
  });
  // Of a group that holds anything else, only the scenery is copied.
  std::set<Ref> mixedGroups;
  for (const Ref& ref : scenery) {
    if (isScenery(ref)) continue;
    for (const Group* group : ancestorGroups(level, *findSpaceEntry(level, ref))) mixedGroups.insert(refOf(*group));
  }
  std::erase_if(scenery, [&](const Ref& ref) { return !isScenery(ref) || mixedGroups.contains(ref); });

  // The fragment also gets what depends on the scenery, such as a door on a static frame.
  Level fragment = extractFragment(level, scenery);
  for (const Ref& ref : withContents(fragment, {{Kind::space, room.space}})) {
    if (ref.kind != Kind::space && !isScenery(ref)) eraseEntry(fragment, ref);
  }
  fragment.rules = {};
  return fragment;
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

/// It goes where it cuts the fewest things, and then to the nearest wall.
Result<Seam> findSeam(const Level& level, const Object& room, const Object& pillar) {
  const Geometry walls = geometryOf(room);
  const Geometry column = geometryOf(pillar);
  const Geometry all(level);
  const glm::dvec3 up = upOf(level, pillar.space);
  const auto distanceToward = [&](const glm::dvec3& direction) {
    return distanceToSurface(walls, room.space, {pillar.position, direction}).value_or(0);
  };
  const glm::dvec2 heights(-distanceToward(-up), distanceToward(up));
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
    const std::size_t count = all.objectsIn(room.space, bounds).size() +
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
