#include "editor/edits/brushes/trim_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/plan_shapes.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

std::vector<glm::dvec2> floorCornersOf(const Object& room) {
  if (room.shape() == Shape::plan) return room.corners();
  const glm::dvec3 half = room.size() / 2.0;
  const double back = half.x * room.taper().x;
  return {{-half.x, half.z}, {half.x, half.z}, {back, -half.z}, {-back, -half.z}};
}

/// The stretches of a wall, as distances from its start, that an opening at floor level takes up.
std::vector<glm::dvec2> openingsAlong(const Level& level, const Object& trim, const glm::dvec2& from,
                                      const glm::dvec2& to) {
  const glm::dvec2 along = glm::normalize(to - from);
  const glm::dmat4 toWall = glm::inverse(
      poseOf(trim) * poseFrom({from.x, 0, from.y}, {{along.x, 0, along.y}, {0, 1, 0}, {-along.y, 0, along.x}}));
  std::vector<glm::dvec2> stretches;
  const auto consider = [&](const PlacedEntry& entry, const Aabb& local) {
    const Aabb box = transformed(local, toWall * poseOf(entry));
    const Aabb wall{{kFlushTolerance, kFlushTolerance, -kFlushTolerance},
                    {glm::distance(from, to) - kFlushTolerance, trim.height(), kFlushTolerance}};
    if (entry.space == trim.space && box.overlaps(wall)) stretches.emplace_back(box.min.x, box.max.x);
  };
  level.portals.forEach(
      [&](const Portal& portal) { consider(portal, {{-portal.size / 2.0, 0}, {portal.size / 2.0, 0}}); });
  level.objects.forEach([&](const Object& cut) {
    if (cut.cut()) consider(cut, localBoundsOf(cut));
  });
  std::ranges::sort(stretches, {}, [](const glm::dvec2& stretch) { return stretch.x; });
  return stretches;
}

/// Splits a closed line where it passes a doorway or a portal.
std::vector<std::vector<glm::dvec2>> runsBetweenOpenings(const Level& level, const Object& trim,
                                                         const std::vector<glm::dvec2>& loop) {
  std::vector<std::vector<glm::dvec2>> runs{{loop[0]}};
  for (std::size_t index = 0; index < loop.size(); ++index) {
    const glm::dvec2& from = loop[index];
    const glm::dvec2& to = loop[(index + 1) % loop.size()];
    const auto pointAt = [&](double distance) {
      return glm::dvec2(
          roundNoise(glm::dvec3(glm::mix(from, to, std::clamp(distance / glm::distance(from, to), 0.0, 1.0)), 0)));
    };
    double reached = 0;
    for (const glm::dvec2& stretch : openingsAlong(level, trim, from, to)) {
      runs.back().push_back(pointAt(std::max(reached, stretch.x)));
      reached = std::max(reached, stretch.y);
      runs.push_back({pointAt(reached)});
    }
    runs.back().push_back(to);
  }
  if (runs.size() > 1) {
    runs.front().insert(runs.front().begin(), runs.back().begin(), runs.back().end());
    runs.pop_back();
  }
  for (std::vector<glm::dvec2>& run : runs) run.erase(std::unique(run.begin(), run.end()), run.end());
  std::erase_if(runs, [](const std::vector<glm::dvec2>& run) { return run.size() < 2; });
  return runs;
}

/// Copies of `trim`, one for each stretch of the room's walls between openings.
std::vector<Object> trimsRound(const Level& level, const Object& room, Object trim) {
  setPose(trim, poseOf(room) * translation({0, -room.size().y / 2, 0}));
  std::vector<glm::dvec2> loop = floorCornersOf(room);
  if (!isAnticlockwise(loop)) std::ranges::reverse(loop);
  std::vector<Object> trims;
  for (std::vector<glm::dvec2>& run : runsBetweenOpenings(level, trim, loop))
    trims.emplace_back(trim).edit().corners = std::move(run);
  return trims;
}

bool haveSameLine(const Object& one, const Object& other) {
  const auto isNear = [](const auto& a, const auto& b) { return glm::distance(a, b) < kFlushTolerance; };
  return isNear(one.position, other.position) && std::ranges::equal(one.corners(), other.corners(), isNear);
}

void runTrimsAgain(const Level& before, Level& after, const Object& room, const std::vector<Object>& trims) {
  const Object* now = after.objects.find(room.id);
  const Object* first = after.objects.find(trims[0].id);
  if (!now || !now->isRoom() || !first || first->space != now->space ||
      !std::ranges::is_permutation(trims, trimsRound(before, room, trims[0]), haveSameLine))
    return;
  const Object model = *first;
  const std::vector<Object> runs = trimsRound(after, *now, model);
  for (std::size_t index = 0; index < std::max(trims.size(), runs.size()); ++index) {
    if (index >= trims.size()) {
      Object added = runs[index];
      added.id = uniqueId(after, Kind::object, model.id);
      added.annotations = {};
      after.objects.put(std::move(added));
    } else if (index >= runs.size()) {
      after.objects.erase(trims[index].id);
    } else if (const Object* trim = after.objects.find(trims[index].id); trim && trim->shape() == Shape::trim) {
      Object moved = *trim;
      moved.position = runs[index].position;
      moved.rotation = runs[index].rotation;
      moved.edit().corners = runs[index].corners();
      if (moved != *trim) after.objects.put(std::move(moved));
    }
  }
}

}  // namespace

Object defaultTrim(const Level& level) {
  const double scale = level.settings.player.height / PlayerSettings().height;
  Object trim;
  trim.edit().shape = Shape::trim;
  trim.edit().height = roundNoise(0.15 * scale);
  trim.edit().thickness = roundNoise(0.04 * scale);
  return trim;
}

Result<> trimRooms(Draft& draft, const Id& material) {
  const Level before = draft.level;
  Selection trims;
  for (const Ref& ref : ofKind(withContents(before, draft.selection), Kind::object)) {
    const Object& room = *before.objects.find(ref.key);
    if (room.cut() || !room.isRoom()) continue;
    Object trim = defaultTrim(before);
    trim.space = room.space;
    trim.group = room.group;
    trim.parent = room.id;
    trim.edit().material = material;
    for (const Object& run : trimsRound(before, room, trim)) trims.push_back(addObject(draft.level, run));
  }
  if (trims.empty()) return fail("Select a room or a floor plan.");
  draft.selection = trims;
  return {};
}

void updateTrims(const LevelDiff& diff, Level& after) {
  const Level& before = diff.before();
  std::map<Id, Aabb> changed;  // by space, around the rooms and openings that the edit has changed
  for (const auto& [old, now] : diff.objects()) {
    if (old && now && haveSameShape(*old, *now) && poseOf(*old) == poseOf(*now) && old->cut() == now->cut()) continue;
    for (const Object* object : {old, now}) {
      if (object && (object->cut() || object->isRoom())) changed[object->space].include(boundsOf(*object));
    }
  }
  for (const auto& [old, now] : diff.portals()) {
    for (const Portal* portal : {old, now}) {
      if (portal)
        changed[portal->space].include(Aabb{portal->position, portal->position}.grown(glm::length(portal->size)));
    }
  }
  if (changed.empty()) return;
  std::map<Id, std::vector<Object>> trimsByRoom;
  before.objects.forEach([&](const Object& trim) {
    if (trim.shape() == Shape::trim && changed.contains(trim.space)) trimsByRoom[trim.parent].push_back(trim);
  });
  for (auto& [id, trims] : trimsByRoom) {
    const Object* room = before.objects.find(id);
    if (!room || !room->isRoom() || !changed[room->space].overlaps(boundsOf(*room))) continue;
    std::ranges::sort(trims, {}, [&](const Object& trim) { return before.objects.rank(trim.id); });
    runTrimsAgain(before, after, *room, trims);
  }
}

}  // namespace limen::inline edits
