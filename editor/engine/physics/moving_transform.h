// A pose or a warp that may be changing, because a kinematic body or a portal moves.
#pragma once

#include <glm/glm.hpp>
#include <optional>

namespace limen::physics {

/// Its velocities are averages over one tick, so a point that takes one ends the tick exactly where it should.
struct MovingTransform {
  glm::dmat4 now{1};
  std::optional<glm::dmat4> next;  ///< one tick later; empty if it does not change

  const glm::dmat4& nextOrNow() const { return next ? *next : now; }
  /// The velocity of a moving point once it is transformed.
  glm::dvec3 velocityOf(const glm::dvec3& point, const glm::dvec3& velocity = {}) const;
  glm::dvec3 angularVelocityOf(const glm::dvec3& angularVelocity = {}) const;
  /// Takes what it places now to where it will place that one tick later.
  glm::dmat4 motion() const { return next ? *next * glm::inverse(now) : glm::dmat4(1); }
};

MovingTransform operator*(const MovingTransform& outer, const MovingTransform& inner);
MovingTransform inverseOf(const MovingTransform& transform);
/// Now and one tick later, to within rounding error.
bool isSame(const MovingTransform& first, const MovingTransform& second);

}  // namespace limen::physics
