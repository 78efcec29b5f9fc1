// How two convex hulls lie to each other: their gap, when they will meet, and where they touch.
#pragma once

#include <optional>

#include "editor/engine/physics/convex_shape.h"

namespace limen::physics {

/// A plane that parts a moving hull from an obstacle.
struct Separation {
  glm::dvec3 normal{0, 1, 0};  ///< from the obstacle toward the mover
  double width = 0;            ///< negative where they overlap; between polyhedra it may be less than their distance
  glm::dvec3 point{0};         ///< on the obstacle; known only where one of them is round
};

/// With the mover shifted by `shift`.
Separation gapBetween(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle);

struct TimeOfImpact {
  double fraction = 0;  ///< of the step
  Separation gap;       ///< at that moment
};

/// When the mover comes within `clearance` of the obstacle. A path that gets no more than `slack` closer than that,
/// or than it was at the start, is a miss: so sliding along a surface does not catch on its seams.
std::optional<TimeOfImpact> sweep(const ConvexShape& mover, const glm::dvec3& step, const ConvexShape& obstacle,
                                  double clearance, double slack);

struct ManifoldPoint {
  glm::dvec3 point{0};  ///< on the obstacle
  double gap = 0;       ///< along the normal
};

/// Where the two face each other across the gap: one point for a round hull, else the overlap of two faces.
std::vector<ManifoldPoint> touchPoints(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle,
                                       const Separation& gap);

}  // namespace limen::physics
