#include "editor/checks/analysis/walkable_floor.h"

#include <ranges>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"

namespace limen::checks {
namespace {

constexpr double kUnlimitedDepth = std::numeric_limits<double>::infinity();
constexpr double kMinWalkableCosine = 0.64;  // the steepest walkable slope, as in play
/// In player widths. Below 1, so that no passable doorway falls between two grid lines.
constexpr double kGridStep = 0.8;
constexpr std::size_t kMaxStandingPoints = 40000;

}  // namespace

std::optional<StandingPoint> floorAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, double rise,
                                     const Arrival& arrival) {
  const PlayerSettings& player = geometry.level().settings.player;
  const Ray down{point, -arrival.up};
  double ceiling = -rise - player.height * arrival.scale;
  for (const SolidInterval& interval : solidIntervalsAlong(geometry, space, down, ceiling, kUnlimitedDepth)) {
    const double headroom = interval.from - ceiling;
    ceiling = interval.to;
    if (interval.from < -rise) continue;
    if (headroom < std::min(player.crouchHeight, player.height) * arrival.scale) continue;
    if (glm::dot(interval.fromNormal, arrival.up) < kMinWalkableCosine) return {};
    return StandingPoint{down.at(interval.from), headroom};
  }
  return {};
}

const Object* penetratedSolid(const Geometry& geometry, const Id& space, const glm::dvec3& feet, const glm::dvec3& up) {
  const PlayerSettings& player = geometry.level().settings.player;
  const glm::dmat3 frame = rotationBetween({0, 1, 0}, up);
  // Ignore shallow penetration, such as feet in a carpet: the character controller resolves it unnoticed.
  for (const glm::dvec3& side : {glm::dvec3(0), frame[0], -frame[0], frame[2], -frame[2]}) {
    const double margin = player.radius * (side == glm::dvec3(0) ? 0.2 : 0.8);
    const auto intervals =
        solidIntervalsAlong(geometry, space, {feet + side * (player.radius / 2), up}, margin, player.height - margin);
    if (!intervals.empty()) return intervals.front().first;
  }
  return nullptr;
}

std::optional<glm::dvec3> findStandingPosition(const Geometry& geometry, const Id& space, const glm::dvec3& near) {
  const PlayerSettings& player = geometry.level().settings.player;
  const Arrival arrival{1, upOf(geometry.level(), space)};
  const glm::dmat3 frame = rotationBetween({0, 1, 0}, arrival.up);
  const auto tryAt = [&](const glm::dvec3& point, double rise) -> std::optional<glm::dvec3> {
    const std::optional<StandingPoint> floor = floorAt(geometry, space, point, rise, arrival);
    if (!floor || penetratedSolid(geometry, space, roundNoise(floor->feet), arrival.up)) return {};
    return roundNoise(floor->feet);
  };
  for (int ring = 0; ring <= 12; ++ring) {
    for (const glm::dvec3& direction : {frame[2], -frame[2], frame[0], -frame[0], frame[0] + frame[2],
                                        frame[0] - frame[2], frame[2] - frame[0], -frame[0] - frame[2]}) {
      if (const auto feet = tryAt(near + direction * (ring * 2.5 * player.radius), player.jumpHeight)) return feet;
    }
  }
  std::vector<const Object*> objects = geometry.objectsIn(space, geometry.boundsOf(space));
  std::ranges::stable_sort(objects, {}, [&](const Object* object) { return glm::distance(object->position, near); });
  for (const Object* object : objects | std::views::take(64)) {
    const double toTop = glm::dot(boundsOf(*object).size(), glm::abs(arrival.up)) / 2;
    if (const auto feet = tryAt(object->isFreeShape() ? boundsOf(*object).centre() : object->position,
                                object->isRoom() ? 0 : toTop + player.radius))
      return feet;
  }
  return {};
}

std::vector<StandingPoint> walkableFrom(const Geometry& geometry, const Id& space,
                                        const std::vector<glm::dvec3>& starts, const Arrival& arrival,
                                        const std::function<bool()>& shouldContinue) {
  const PlayerSettings& player = geometry.level().settings.player;
  const glm::dmat3 frame = rotationBetween({0, 1, 0}, arrival.up);
  const double step = kGridStep * 2 * player.radius * arrival.scale;
  const double rise = std::max(player.stepHeight, player.jumpHeight) * arrival.scale;
  const double waist = player.crouchHeight / 2 * arrival.scale;
  std::vector<StandingPoint> found;
  std::set<std::array<double, 3>> cells;

  // Steps from a point at waist height to the neighbouring grid point in `direction`.
  const auto stepFrom = [&](const glm::dvec3& from, const glm::dvec3& direction) {
    glm::dvec3 cell = glm::round(from * frame / step) + direction;
    const glm::dvec3 column = frame * glm::dvec3(cell.x * step, glm::dot(from, arrival.up), cell.z * step);
    const std::optional<StandingPoint> floor = floorAt(geometry, space, column - arrival.up * waist, rise, arrival);
    if (!floor) return;
    cell.y = std::round(glm::dot(floor->feet, arrival.up) / waist);
    if (cells.contains({cell.x, cell.y, cell.z})) return;
    const glm::dvec3 lift = arrival.up * std::max(0.0, glm::dot(floor->feet - column, arrival.up) + waist);
    const auto isClear = [&](const glm::dvec3& one, const glm::dvec3& other) {
      return glm::distance(one, other) < 1e-9 ||
             solidIntervalsAlong(geometry, space, {one, glm::normalize(other - one)}, 0, glm::distance(one, other))
                 .empty();
    };
    if (!isClear(from, from + lift) || !isClear(from + lift, column + lift) ||
        !isClear(column + lift, floor->feet + arrival.up * waist)) {
      return;
    }
    cells.insert({cell.x, cell.y, cell.z});
    found.push_back(*floor);
  };
  constexpr std::array<glm::dvec3, 4> kDirections{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (const glm::dvec3& start : starts) {
    for (const glm::dvec3& direction : kDirections) stepFrom(start, direction);
  }
  for (std::size_t next = 0; next < found.size() && found.size() < kMaxStandingPoints; ++next) {
    if (next % 256 == 0 && !shouldContinue()) break;
    for (const glm::dvec3& direction : kDirections)
      stepFrom(geometry.latticeOf(space).wrapped(found[next].feet + arrival.up * waist), direction);
  }
  return found;
}

}  // namespace limen::checks
