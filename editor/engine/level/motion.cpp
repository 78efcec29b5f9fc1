#include "editor/engine/level/motion.h"

#include <cmath>

namespace limen::inline level {
namespace {

/// Every stop of one round, from the start.
std::vector<glm::dvec3> stopsOf(const Path& path) {
  std::vector<glm::dvec3> stops{glm::dvec3(0)};
  stops.insert(stops.end(), path.points.begin(), path.points.end());
  if (path.points.empty() || path.mode == PathMode::once) return stops;
  if (path.mode == PathMode::backAndForth) stops.insert(stops.end(), path.points.rbegin() + 1, path.points.rend());
  stops.emplace_back(0);
  return stops;
}

}  // namespace

double eased(Ease ease, double time) {
  switch (ease) {
    case Ease::in: return time * time;
    case Ease::out: return time * (2 - time);
    case Ease::inOut: return glm::smoothstep(0.0, 1.0, time);
    case Ease::none: break;
  }
  return time;
}

double durationOf(const Path& path) {
  const std::vector<glm::dvec3> stops = stopsOf(path);
  double seconds = 0;
  for (std::size_t index = 1; index < stops.size(); ++index)
    seconds += glm::distance(stops[index - 1], stops[index]) / path.speed + path.wait;
  return seconds;
}

glm::dvec3 pointOnPath(const Path& path, double seconds) {
  if (const double round = durationOf(path); path.mode != PathMode::once && round > 0)
    seconds = std::fmod(seconds, round);
  const std::vector<glm::dvec3> stops = stopsOf(path);
  for (std::size_t index = 1; index < stops.size(); ++index) {
    const glm::dvec3 leg = stops[index] - stops[index - 1];
    const double travel = glm::length(leg) / path.speed;
    if (seconds < travel) return stops[index - 1] + leg * eased(path.ease, seconds / travel);
    seconds -= travel + path.wait;
    if (seconds < 0) return stops[index];
  }
  return stops.back();
}

}  // namespace limen::inline level
