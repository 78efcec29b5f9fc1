#include "editor/edits/prefabs/twin.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/prefabs/instance_sync.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/edits/search.h"
#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/prefabs/members.h"

namespace limen::inline edits {
namespace {

/// The longest stretch of a plan's interior on the line where the coordinate `along` is `at`. Both are of its corners.
std::pair<double, double> widestCrossingOf(const std::vector<glm::dvec2>& corners, int along, double at) {
  std::vector<double> crossings;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const glm::dvec2& from = corners[index];
    const glm::dvec2& to = corners[(index + 1) % corners.size()];
    if ((from[along] < at) != (to[along] < at))
      crossings.push_back(glm::mix(from, to, (at - from[along]) / (to[along] - from[along]))[1 - along]);
  }
  std::ranges::sort(crossings);
  std::pair widest(0.0, 0.0);
  for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
    if (crossings[index + 1] - crossings[index] > widest.second - widest.first)
      widest = {crossings[index], crossings[index + 1]};
  }
  return widest;
}

/// A portal that fills a cross-section of the room, across its length, and faces the viewer's half.
Portal seamAcross(const Object& room, const glm::dvec3& viewer) {
  Aabb section = interiorBoundsOf(room);
  const int along = room.taper() == glm::dvec2(1) && section.size().x > section.size().z ? 0 : 2;
  const int across = 2 - along;
  if (room.shape() == Shape::plan) {
    // A seam in the plane of a wall would flicker against it.
    double at = section.centre()[along];
    const auto isOnSeam = [&](const glm::dvec2& corner) {
      return std::abs(corner[along / 2] - at) < 0.01 * section.size()[along];
    };
    for (int tries = 0; tries < 8 && std::ranges::any_of(room.corners(), isOnSeam); ++tries)
      at += 0.05 * section.size()[along];
    std::tie(section.min[across], section.max[across]) = widestCrossingOf(room.corners(), along / 2, at);
    section.min[along] = section.max[along] = at;
  } else {
    const glm::dvec2 fraction = (room.taper() + 1.0) / 2.0;
    section.min.x *= fraction.x;
    section.max.x *= fraction.x;
    section.max.y = section.min.y + section.size().y * fraction.y;
  }
  glm::dvec3 front(0);
  front[along] = transformPoint(glm::inverse(poseOf(room)), viewer)[along] < section.centre()[along] ? -1 : 1;
  Portal seam;
  seam.id = "seam";
  seam.space = room.space;
  seam.size = roundNoise(glm::dvec3(section.size()[across], section.size().y, 0));
  seam.isSeamless = true;
  setPose(seam, poseOf(room) * poseFrom(section.centre(), lookRotation(front, {0, 1, 0})));
  return seam;
}

/// The objects and groups that stand in the room, are smaller than it, and reach out through a wall.
Selection entriesReachingOutOf(const Level& level, const Object& room) {
  Selection candidates;
  const auto consider = [&](const auto& entry) {
    if (entry.space == room.space && entry.group.empty() && refOf(entry) != refOf(room))
      candidates.push_back(refOf(entry));
  };
  level.objects.forEach(consider);
  level.groups.forEach(consider);
  const Aabb outer = localBoundsOf(room).grown(kFlushTolerance);
  std::erase_if(candidates, [&](const Ref& ref) {
    const SelectionBox bounds = selectionBoxOf(level, {ref}, room.space, rotationMatrix(room.rotation));
    const Aabb box = transformed(bounds.box, glm::inverse(poseOf(room)) * bounds.pose);
    return bounds.box.empty() || !interiorBoundsOf(room).contains(box.centre()) ||
           glm::length(box.size()) >= glm::length(outer.size()) || (outer.contains(box.min) && outer.contains(box.max));
  });
  return candidates;
}

/// The room, what is in it and the doorways through its walls.
Selection roomWithContents(const Level& level, const Object& room) {
  Selection entries = entriesInside(level, {refOf(room)});
  entries.push_back(refOf(room));
  std::ranges::move(entriesReachingOutOf(level, room), std::back_inserter(entries));
  const Geometry geometry(level);
  for (const Object* cut : geometry.cutsOf(room)) {
    if (cut->owner.empty() && std::ranges::count(entries, refOf(*cut)) == 0) entries.push_back(refOf(*cut));
  }
  return entries;
}

/// Returns the instance that holds the room.
Result<Ref> makeRoomPrefab(Draft& draft, const Object& room) {
  if (const auto instances = instancesAround(draft.level, room); !instances.empty()) return refOf(*instances.back());
  std::ranges::move(roomWithContents(draft.level, room), std::back_inserter(draft.selection));
  const Id stem = stemOf(room);
  return makePrefab(draft, {}, stem == nameOf(room.shape()) ? room.space + '-' + stem : stem).map([&] {
    return draft.selection[0];
  });
}

}  // namespace

Result<> makeTwin(Draft& draft, const glm::dvec3& viewer) {
  Level& level = draft.level;
  const Selection objects = ofKind(withContents(level, draft.selection), Kind::object);
  const auto found =
      std::ranges::find_if(objects, [&](const Ref& ref) { return level.objects.find(ref.key)->isRoom(); });
  if (found == objects.end()) return fail("Select a room to make a twin of.");
  const Object room = *level.objects.find(found->key);
  const Portal seam = seamAcross(room, viewer);
  const auto isSeam = [&](const Portal* other) {
    return other->space == seam.space && glm::distance(other->position, seam.position) < kFlushTolerance;
  };
  if (std::ranges::any_of(level.portals.inOrder(), isSeam))
    return fail("This room has a seam across its middle already.");
  const Result<Ref> first = makeRoomPrefab(draft, room);
  if (!first) return tl::unexpected(first.error());

  const Level before = level;
  Space space = *level.spaces.find(room.space);
  Group twin = *level.groups.find(first->key);
  space.id = twin.space = uniqueId(level, Kind::space, room.space + "-twin");
  space.annotations = twin.annotations = {};
  twin.id = uniqueId(level, Kind::group, twin.id + "-twin");
  // Its portals lead where the first room's do, so that the two look alike. All else that is outside stays behind.
  changeReferences(before, Kind::group, twin, [&](Kind kind, Id& key) {
    const Entry* entry = isMemberKind(kind) ? findEntry(before, {kind, key}) : nullptr;
    if (entry && isMemberOf(before, *entry, first->key)) {
      key = refIn(twin.space, kind, twin.id + entry->id.substr(first->key.size())).key;
    } else if (entry && (kind == Kind::object || kind == Kind::group)) {
      key.clear();
    }
  });
  level.spaces.put(space);
  level.groups.put(twin);

  Portal exit = seam;
  exit.space = space.id;
  setPose(exit, poseOf(seam) * poseOf({}, {0, 180, 0}));
  draft.selection = {addPair(level, seam, exit)[0]};
  return updateInstances(before, draft);
}

}  // namespace limen::inline edits
