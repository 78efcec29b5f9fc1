// Narrow phase for two convex shapes: separation (GJK or SAT), time of impact and contact manifold.
#pragma once

#include <optional>

#include "editor/engine/physics/collision/convex_shape.h"

namespace limen::physics {

/// A separating plane between a moving shape and an obstacle.
struct Separation {
  glm::dvec3 normal{0, 1, 0};  ///< from the obstacle toward the moving shape
  double distance = 0;         ///< negative if they overlap; for two polyhedra, a lower bound
  glm::dvec3 point{0};         ///< on the obstacle; set only if one of the shapes is round
};

Separation separationOf(const ConvexShape& moving, const glm::dvec3& offset, const ConvexShape& obstacle);

struct TimeOfImpact {
  double fraction = 0;  ///< of the step
  Separation gap;       ///< at that moment
};

/// Conservative advancement: finds when `moving` comes within `clearance` of the obstacle. Passing that distance (or
/// the starting one, if less) by no more than `tolerance` is a miss, so a sliding shape does not catch on seams.
std::optional<TimeOfImpact> castShape(const ConvexShape& moving, const glm::dvec3& step, const ConvexShape& obstacle,
                                      double clearance, double tolerance);

struct ManifoldPoint {
  glm::dvec3 point{0};  ///< on the obstacle
  double gap = 0;       ///< along the normal
};

/// The contact manifold: one point if a shape is round, otherwise the overlap of the two supporting faces.
std::vector<ManifoldPoint> manifoldOf(const ConvexShape& moving, const glm::dvec3& offset, const ConvexShape& obstacle,
                                      const Separation& gap);

}  // namespace limen::physics
