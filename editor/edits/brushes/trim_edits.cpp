#include "editor/edits/brushes/trim_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/plan_shapes.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

std::vector<glm::dvec2> floorCornersOf(const Object& room) {
  if (room.shape == Shape::plan) return room.corners;
  const glm::dvec3 half = room.size / 2.0;
  const double back = half.x * room.taper.x;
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
                    {glm::distance(from, to) - kFlushTolerance, trim.height, kFlushTolerance}};
    if (entry.space == trim.space && box.overlaps(wall)) stretches.emplace_back(box.min.x, box.max.x);
  };
  level.portals.forEach(
      [&](const Portal& portal) { consider(portal, {{-portal.size / 2.0, 0}, {portal.size / 2.0, 0}}); });
  level.objects.forEach([&](const Object& cut) {
    if (cut.cut) consider(cut, localBoundsOf(cut));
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

}  // namespace

Object defaultTrim(const Level& level) {
  const double scale = level.settings.player.height / PlayerSettings().height;
  Object trim;
  trim.shape = Shape::trim;
  trim.height = roundNoise(0.15 * scale);
  trim.thickness = roundNoise(0.04 * scale);
  return trim;
}

Result<> trimRooms(Draft& draft, const Id& material) {
  const Level before = draft.level;
  Selection trims;
  for (const Ref& ref : ofKind(withContents(before, draft.selection), Kind::object)) {
    const Object& room = *before.objects.find(ref.key);
    if (room.cut || !room.isRoom()) continue;
    Object trim = defaultTrim(before);
    trim.space = room.space;
    trim.group = room.group;
    trim.parent = room.id;
    trim.material = material;
    setPose(trim, poseOf(room) * translation({0, -room.size.y / 2, 0}));
    std::vector<glm::dvec2> loop = floorCornersOf(room);
    if (!isAnticlockwise(loop)) std::ranges::reverse(loop);
    for (std::vector<glm::dvec2>& run : runsBetweenOpenings(before, trim, loop)) {
      trim.corners = std::move(run);
      trims.push_back(addObject(draft.level, trim));
    }
  }
  if (trims.empty()) return fail("Select a room or a floor plan.");
  draft.selection = trims;
  return {};
}

}  // namespace limen::inline edits
