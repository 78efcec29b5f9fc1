// An axis-aligned bounding box. It is empty by default.
#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <limits>

namespace limen::renderer {

struct Aabb {
  glm::dvec3 min{std::numeric_limits<double>::infinity()};
  glm::dvec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x; }
  glm::dvec3 centre() const { return (min + max) / 2.0; }
  glm::dvec3 size() const { return max - min; }
  void include(const glm::dvec3& point) { include(Aabb{point, point}); }
  void include(const Aabb& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  Aabb grown(double margin) const { return {min - margin, max + margin}; }
  Aabb moved(const glm::dvec3& offset) const { return {min + offset, max + offset}; }
  bool overlaps(const Aabb& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z &&
           min.y <= other.max.y && other.min.y <= max.y;
  }
  bool operator==(const Aabb&) const = default;
  bool contains(const glm::dvec3& point) const { return overlaps({point, point}); }
};

/// A slab test that forgives rounding. `maxDistance` is in lengths of `direction`.
inline bool rayIntersects(const Aabb& box, const glm::dvec3& origin, const glm::dvec3& direction,
                          double maxDistance = std::numeric_limits<double>::infinity()) {
  constexpr double kMargin = 1e-6;
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double slope = direction[axis] == 0 ? 1e-300 : direction[axis];
    const double t0 = (box.min[axis] - kMargin - origin[axis]) / slope;
    const double t1 = (box.max[axis] + kMargin - origin[axis]) / slope;
    enter = std::max(enter, std::min(t0, t1));
    maxDistance = std::min(maxDistance, std::max(t0, t1));
  }
  return enter <= maxDistance;
}

}  // namespace limen::renderer
