#include "editor/engine/physics/moving_transform.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {

glm::dvec3 MovingTransform::velocityOf(const glm::dvec3& point, const glm::dvec3& velocity) const {
  if (!next) return transformVector(now, velocity);
  return transformVector(*next, velocity) + transformPoint(*next - now, point) / kTick;
}

glm::dvec3 MovingTransform::angularVelocityOf(const glm::dvec3& angularVelocity) const {
  const glm::dvec3 rotated = rotationOf(now) * angularVelocity;
  return next ? rotated + rotationVectorOf(rotationOf(*next) * glm::transpose(rotationOf(now))) / kTick : rotated;
}

MovingTransform operator*(const MovingTransform& outer, const MovingTransform& inner) {
  if (!outer.next && !inner.next) return {outer.now * inner.now};
  return {outer.now * inner.now, outer.nextOrNow() * inner.nextOrNow()};
}

MovingTransform inverseOf(const MovingTransform& transform) {
  if (!transform.next) return {glm::inverse(transform.now)};
  return {glm::inverse(transform.now), glm::inverse(*transform.next)};
}

bool isSame(const MovingTransform& first, const MovingTransform& second) {
  const auto areClose = [](const glm::dmat4& one, const glm::dmat4& other) {
    double difference = 0;
    for (int column = 0; column < 4; ++column) difference += glm::distance(one[column], other[column]);
    return difference < 1e-6;
  };
  return areClose(first.now, second.now) &&
         ((!first.next && !second.next) || areClose(first.nextOrNow(), second.nextOrNow()));
}

}  // namespace limen::physics
