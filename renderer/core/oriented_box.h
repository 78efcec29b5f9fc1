// The box that an instance fills in its space.
#pragma once

#include "renderer/core/clipping.h"

namespace limen::renderer {

struct OrientedBox {
  glm::dvec3 centre{0};
  glm::dmat3 halfAxes{0};
  double radius = 0;

  explicit OrientedBox(const Instance& instance)
      : centre(instance.pose * glm::dvec4((instance.mesh->low + instance.mesh->high) / 2.0, 1)),
        halfAxes(instance.pose) {
    for (int axis = 0; axis < 3; ++axis) halfAxes[axis] *= (instance.mesh->high - instance.mesh->low)[axis] / 2;
    for (int axis = 0; axis < 3 && instance.slack > 0; ++axis) {
      halfAxes[axis] += glm::normalize(glm::dvec3(instance.pose[axis])) * instance.slack;
    }
    radius = glm::length(halfAxes[0] + halfAxes[1] + halfAxes[2]);
  }

  explicit OrientedBox(const Aabb& box) : centre(box.centre()), radius(glm::length(box.size()) / 2) {
    for (int axis = 0; axis < 3; ++axis) halfAxes[axis][axis] = box.size()[axis] / 2;
  }

  Aabb box() const {
    const glm::dvec3 half = glm::abs(halfAxes[0]) + glm::abs(halfAxes[1]) + glm::abs(halfAxes[2]);
    return {centre - half, centre + half};
  }

  /// From its centre, in multiples of the direction.
  double along(const glm::dvec3& direction) const { return glm::dot(glm::abs(direction * halfAxes), glm::dvec3(1)); }
  bool reachesInto(const HalfSpace& half) const { return signedDistance(half, centre) + along(half) >= 0; }
  bool reachesInto(std::span<const HalfSpace> halves) const {
    return std::ranges::all_of(halves, [&](const HalfSpace& half) { return reachesInto(half); });
  }

  /// Whether it may be seen in a parallel projection, at any depth.
  bool showsIn(const glm::dmat4& toMap) const {
    const glm::dmat4 rows = glm::transpose(toMap);
    const HalfSpace one(0, 0, 0, 1);
    return reachesInto(one + rows[0]) && reachesInto(one - rows[0]) && reachesInto(one + rows[1]) &&
           reachesInto(one - rows[1]);
  }

  glm::dvec3 nearestTo(const glm::dvec3& point) const {
    glm::dvec3 nearest = centre;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3& half = halfAxes[axis];
      nearest += half * std::clamp(glm::dot(point - centre, half) / (glm::dot(half, half) + 1e-300), -1.0, 1.0);
    }
    return nearest;
  }
};

inline Aabb boxOf(const Portal& portal) {
  Aabb box;
  for (const glm::dvec2& corner : portal.outline) box.include(glm::dvec3(portal.pose * glm::dvec4(corner, 0, 1)));
  return box.grown(2 * kFlushDepth);
}

inline bool isEmpty(const Instance& instance) {
  return !instance.mesh || instance.mesh->submeshes.empty() || instance.materials.empty();
}

}  // namespace limen::renderer
