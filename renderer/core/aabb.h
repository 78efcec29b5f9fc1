// A box along the axes. It starts empty.
#pragma once

#include <glm/glm.hpp>
#include <limits>

namespace limen::renderer {

struct Aabb {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  bool empty() const { return low.x > high.x; }
  glm::dvec3 centre() const { return (low + high) / 2.0; }
  glm::dvec3 size() const { return high - low; }
  void include(const glm::dvec3& point) { include(Aabb{point, point}); }
  void include(const Aabb& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  Aabb grown(double margin) const { return {low - margin, high + margin}; }
  bool overlaps(const Aabb& other) const {
    return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
  }
  bool contains(const glm::dvec3& point) const { return overlaps({point, point}); }
};

}  // namespace limen::renderer
