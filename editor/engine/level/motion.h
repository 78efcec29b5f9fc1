// The settings of objects that move in play: easing, paths and hinges.
#pragma once

#include <vector>

#include "editor/engine/level/basic_types.h"

namespace limen::inline level {

enum class Ease { none, in, out, inOut };

/// The fraction of a motion that is done after a fraction of its time.
double eased(Ease ease, double time);

enum class PathMode { backAndForth, loop, once };

/// A route that starts at the object's position.
struct Path {
  std::vector<glm::dvec3> points;  ///< the waypoints, along the object's own axes, from its position
  PathMode mode = PathMode::backAndForth;
  double speed = 1;
  double wait = 0;         ///< at each waypoint
  Ease ease = Ease::none;  ///< from each waypoint to the next

  bool operator==(const Path&) const = default;
};

/// The time to reach the end of the path, or to come back to its start.
double durationOf(const Path& path);
glm::dvec3 pointOnPath(const Path& path, double seconds);

enum class Axis { x, y, z };

/// Lets a rigid body turn only about one of its own axes, through its pivot.
struct Hinge {
  Axis axis = Axis::y;
  glm::dvec2 limits{-180, 180};  ///< the whole range leaves it free
  double friction = 1;           ///< in newton metres

  bool isLimited() const { return limits != Hinge().limits; }
  bool operator==(const Hinge&) const = default;
};

}  // namespace limen::inline level
