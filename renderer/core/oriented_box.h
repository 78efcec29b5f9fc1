// Oriented bounding boxes, for culling.
#pragma once

#include "renderer/core/clipping.h"

namespace limen::renderer {

struct OrientedBox {
  glm::dvec3 centre{0};
  glm::dmat3 halfAxes{0};
  double radius = 0;

  explicit OrientedBox(const Instance& instance)
      : centre(instance.pose * glm::dvec4((instance.mesh->min + instance.mesh->max) / 2.0, 1)),
        halfAxes(instance.pose) {
    for (int axis = 0; axis < 3; ++axis) halfAxes[axis] *= (instance.mesh->max - instance.mesh->min)[axis] / 2;
    for (int axis = 0; axis < 3 && instance.boundsMargin > 0; ++axis) {
      halfAxes[axis] += glm::normalize(glm::dvec3(instance.pose[axis])) * instance.boundsMargin;
    }
    radius = glm::length(halfAxes[0] + halfAxes[1] + halfAxes[2]);
  }

  explicit OrientedBox(const Aabb& bounds) : centre(bounds.centre()), radius(glm::length(bounds.size()) / 2) {
    for (int axis = 0; axis < 3; ++axis) halfAxes[axis][axis] = bounds.size()[axis] / 2;
  }

  OrientedBox moved(const glm::dvec3& offset) const {
    OrientedBox copy = *this;
    copy.centre += offset;
    return copy;
  }

  Aabb bounds() const {
    const glm::dvec3 halfSize = glm::abs(halfAxes[0]) + glm::abs(halfAxes[1]) + glm::abs(halfAxes[2]);
    return {centre - halfSize, centre + halfSize};
  }

  /// Half its length when projected onto `direction`, times that vector's length.
  double radiusAlong(const glm::dvec3& direction) const {
    return glm::dot(glm::abs(direction * halfAxes), glm::dvec3(1));
  }
  bool overlaps(const HalfSpace& plane) const { return signedDistance(plane, centre) + radiusAlong(plane) >= 0; }
  bool overlaps(std::span<const HalfSpace> planes) const {
    return std::ranges::all_of(planes, [&](const HalfSpace& plane) { return overlaps(plane); });
  }

  /// Whether it may overlap the clip rectangle of a projection, at any depth.
  bool overlapsProjection(const glm::dmat4& toClip) const {
    const glm::dmat4 rows = glm::transpose(toClip);
    return overlaps(rows[3] + rows[0]) && overlaps(rows[3] - rows[0]) && overlaps(rows[3] + rows[1]) &&
           overlaps(rows[3] - rows[1]);
  }

  glm::dvec3 corner(int index) const {
    return centre + halfAxes * (glm::dvec3(index & 1, index >> 1 & 1, index >> 2) * 2.0 - 1.0);
  }

  glm::dvec3 closestPoint(const glm::dvec3& point) const {
    glm::dvec3 closest = centre;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3& halfAxis = halfAxes[axis];
      closest += halfAxis *
                 std::clamp(glm::dot(point - centre, halfAxis) / (glm::dot(halfAxis, halfAxis) + 1e-300), -1.0, 1.0);
    }
    return closest;
  }
};

inline Aabb transformedBounds(const Aabb& box, const glm::dmat4& transform) {
  OrientedBox oriented(box);
  oriented.centre = transform * glm::dvec4(oriented.centre, 1);
  oriented.halfAxes = glm::dmat3(transform) * oriented.halfAxes;
  return oriented.bounds();
}

inline Aabb portalBounds(const Portal& portal) {
  Aabb box;
  for (const glm::dvec2& vertex : portal.outline) box.include(glm::dvec3(portal.pose * glm::dvec4(vertex, 0, 1)));
  return box.grown(2 * kFlushDepth);
}

inline bool isEmpty(const Instance& instance) {
  return !instance.mesh || instance.mesh->submeshes.empty() || instance.materials.empty();
}

}  // namespace limen::renderer
