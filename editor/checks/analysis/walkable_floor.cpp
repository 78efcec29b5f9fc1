#include "editor/checks/analysis/walkable_floor.h"

#include <ranges>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"

namespace limen::checks {
namespace {

constexpr double kBottomless = std::numeric_limits<double>::infinity();
constexpr double kGentleCosine = 0.64;  // as in play
/// In the player's widths, so that no doorway that it fits lies between two lines of the grid.
constexpr double kGridStep = 0.8;
constexpr std::size_t kMaxStandpoints = 40000;

}  // namespace

std::optional<StandingPoint> floorAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, double rise,
                                     const Arrival& arrival) {
  const PlayerSettings& player = geometry.level().settings.player;
  const Ray down{point, -arrival.up};
  double ceiling = -rise - player.height * arrival.scale;
  for (const SolidInterval& span : spansAlong(geometry, space, down, ceiling, kBottomless)) {
    const double headroom = span.from - ceiling;
    ceiling = span.to;
    if (span.from < -rise) continue;
    if (headroom < std::min(player.crouchHeight, player.height) * arrival.scale) continue;
    if (glm::dot(span.fromNormal, arrival.up) < kGentleCosine) return {};
    return StandingPoint{down.at(span.from), headroom};
  }
  return {};
}

const Object* solidAround(const Geometry& geometry, const Id& space, const glm::dvec3& feet, const glm::dvec3& up) {
  const PlayerSettings& player = geometry.level().settings.player;
  const glm::dmat3 frame = turnBetween({0, 1, 0}, up);
  // Feet in a carpet, or a shoulder against a wall, are eased out unnoticed.
  for (const glm::dvec3& side : {glm::dvec3(0), frame[0], -frame[0], frame[2], -frame[2]}) {
    const double margin = player.radius * (side == glm::dvec3(0) ? 0.2 : 0.8);
    const auto spans =
        spansAlong(geometry, space, {feet + side * (player.radius / 2), up}, margin, player.height - margin);
    if (!spans.empty()) return spans.front().first;
  }
  return nullptr;
}

std::optional<glm::dvec3> roomToStand(const Geometry& geometry, const Id& space, const glm::dvec3& near) {
  const PlayerSettings& player = geometry.level().settings.player;
  const Arrival arrival{1, upOf(geometry.level(), space)};
  const glm::dmat3 frame = turnBetween({0, 1, 0}, arrival.up);
  const auto tryAt = [&](const glm::dvec3& point, double rise) -> std::optional<glm::dvec3> {
    const std::optional<StandingPoint> floor = floorAt(geometry, space, point, rise, arrival);
    if (!floor || solidAround(geometry, space, tidy(floor->feet), arrival.up)) return {};
    return tidy(floor->feet);
  };
  for (int ring = 0; ring <= 12; ++ring) {
    for (const glm::dvec3& way : {frame[2], -frame[2], frame[0], -frame[0], frame[0] + frame[2], frame[0] - frame[2],
                                  frame[2] - frame[0], -frame[0] - frame[2]}) {
      if (const auto feet = tryAt(near + way * (ring * 2.5 * player.radius), player.jumpHeight)) return feet;
    }
  }
  std::vector<const Object*> objects = geometry.objectsIn(space, geometry.boundsOf(space));
  std::ranges::stable_sort(objects, {}, [&](const Object* object) { return glm::distance(object->position, near); });
  for (const Object* object : objects | std::views::take(64)) {
    const double toTop = glm::dot(boundsOf(*object).size(), glm::abs(arrival.up)) / 2;
    if (const auto feet = tryAt(object->position, object->shape == Shape::room ? 0 : toTop + player.radius))
      return feet;
  }
  return {};
}

std::vector<StandingPoint> walkableFrom(const Geometry& geometry, const Id& space,
                                        const std::vector<glm::dvec3>& starts, const Arrival& arrival,
                                        const std::function<bool()>& goesOn) {
  const PlayerSettings& player = geometry.level().settings.player;
  const glm::dmat3 frame = turnBetween({0, 1, 0}, arrival.up);
  const double step = kGridStep * 2 * player.radius * arrival.scale;
  const double rise = std::max(player.stepHeight, player.jumpHeight) * arrival.scale;
  const double waist = player.crouchHeight / 2 * arrival.scale;
  std::vector<StandingPoint> found;
  std::set<std::array<double, 3>> cells;

  // From a point at the height of a player's waist, to the crossing of the grid that lies one way from it.
  const auto stepFrom = [&](const glm::dvec3& from, const glm::dvec3& way) {
    glm::dvec3 cell = glm::round(from * frame / step) + way;
    const glm::dvec3 column = frame * glm::dvec3(cell.x * step, glm::dot(from, arrival.up), cell.z * step);
    const std::optional<StandingPoint> floor = floorAt(geometry, space, column - arrival.up * waist, rise, arrival);
    if (!floor) return;
    cell.y = std::round(glm::dot(floor->feet, arrival.up) / waist);
    if (cells.contains({cell.x, cell.y, cell.z})) return;
    const glm::dvec3 lift = arrival.up * std::max(0.0, glm::dot(floor->feet - column, arrival.up) + waist);
    const auto isClear = [&](const glm::dvec3& one, const glm::dvec3& other) {
      return glm::distance(one, other) < 1e-9 ||
             spansAlong(geometry, space, {one, glm::normalize(other - one)}, 0, glm::distance(one, other)).empty();
    };
    if (!isClear(from, from + lift) || !isClear(from + lift, column + lift) ||
        !isClear(column + lift, floor->feet + arrival.up * waist)) {
      return;
    }
    cells.insert({cell.x, cell.y, cell.z});
    found.push_back(*floor);
  };
  constexpr std::array<glm::dvec3, 4> kWays{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (const glm::dvec3& start : starts) {
    for (const glm::dvec3& way : kWays) stepFrom(start, way);
  }
  for (std::size_t next = 0; next < found.size() && found.size() < kMaxStandpoints; ++next) {
    if (next % 256 == 0 && !goesOn()) break;
    for (const glm::dvec3& way : kWays) stepFrom(found[next].feet + arrival.up * waist, way);
  }
  return found;
}

}  // namespace limen::checks
