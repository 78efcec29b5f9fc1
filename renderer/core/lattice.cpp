#include "renderer/core/lattice.h"

#include <algorithm>
#include <cmath>

namespace limen::renderer {
namespace {

/// Clamped, so that it converts to an int.
int periodsIn(double length, double period) {
  return period > 0 ? static_cast<int>(std::clamp(std::floor(length / period + 0.5), -1e9, 1e9)) : 0;
}

}  // namespace

Aabb Lattice::cellBounds(const Aabb& contents) const {
  const glm::bvec3 isBounded = glm::greaterThan(size, glm::dvec3(0));
  const glm::dvec3 margin = glm::abs(shear) * (2.0 * reach());
  return {glm::mix(contents.min - margin, -size / 2.0, isBounded),
          glm::mix(contents.max + margin, size / 2.0, isBounded)};
}

glm::dvec3 Lattice::offsetOf(const glm::ivec3& cell) const {
  return size * glm::dvec3(cell) + shear * static_cast<double>(cell[shearAxis]);
}

glm::ivec3 Lattice::cellOf(const glm::dvec3& point) const {
  const glm::dvec3 unsheared = point - shear * static_cast<double>(periodsIn(point[shearAxis], size[shearAxis]));
  return {periodsIn(unsheared.x, size.x), periodsIn(unsheared.y, size.y), periodsIn(unsheared.z, size.z)};
}

glm::dmat3 Lattice::toPeriods() const {
  glm::dmat3 unshear(1);
  if (size[shearAxis] > 0) unshear[shearAxis] -= shear / size[shearAxis];
  glm::dmat3 scale(0);
  for (int axis = 0; axis < 3; ++axis) scale[axis][axis] = size[axis] > 0 ? 1 / size[axis] : 0;
  return scale * unshear;
}

std::vector<glm::dvec3> Lattice::offsetsAround(const glm::dvec3& point, int count) const {
  return isPeriodic() ? offsetsWithin(point, glm::ivec3(count)) : std::vector{glm::dvec3(0)};
}

std::vector<glm::dvec3> Lattice::offsetsAcross(const glm::dvec3& direction) const {
  return offsetsWithin({}, glm::ivec3(glm::lessThan(glm::abs(direction), glm::dvec3(0.5))) * repeats);
}

std::vector<glm::dvec3> Lattice::offsetsWithin(const glm::dvec3& point, const glm::ivec3& counts) const {
  const glm::ivec3 last = counts * glm::ivec3(glm::greaterThan(size, glm::dvec3(0)));
  const glm::dvec3 own = offsetAt(point);
  std::vector<std::pair<double, glm::dvec3>> ranked;
  for (int x = -last.x; x <= last.x; ++x) {
    for (int y = -last.y; y <= last.y; ++y) {
      for (int z = -last.z; z <= last.z; ++z) {
        const glm::dvec3 offset = own + offsetOf({x, y, z});
        ranked.emplace_back(offset == own ? -1 : glm::dot(offset - point, offset - point), offset);
      }
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& pair) { return pair.first; });
  std::vector<glm::dvec3> offsets(ranked.size());
  std::ranges::transform(ranked, offsets.begin(), [](const auto& pair) { return pair.second; });
  return offsets;
}

std::vector<glm::dvec3> Lattice::overlappingOffsets(const Aabb& contents, const Aabb& box) const {
  std::vector<glm::dvec3> offsets;
  if (contents.empty() || box.empty()) return offsets;
  const glm::ivec3 own = cellOf(box.centre());
  // The first and the last cell along an axis, for contents that the shear has moved.
  const auto rangeOf = [&](int axis, const glm::dvec3& moved) {
    if (size[axis] == 0) return glm::ivec2(0);
    const glm::dvec2 range(std::ceil((box.min[axis] - contents.max[axis] - moved[axis]) / size[axis]),
                           std::floor((box.max[axis] - contents.min[axis] - moved[axis]) / size[axis]));
    return glm::ivec2(glm::clamp(range, 1.0 * own[axis] - reach(), 1.0 * own[axis] + reach()));
  };
  const glm::ivec3 axes = (glm::ivec3(0, 1, 2) + shearAxis) % 3;
  const glm::ivec2 first = rangeOf(axes[0], {});
  glm::ivec3 cell(0);
  for (cell[axes[0]] = first[0]; cell[axes[0]] <= first[1]; ++cell[axes[0]]) {
    const glm::dvec3 moved = shear * static_cast<double>(cell[axes[0]]);
    const glm::ivec2 second = rangeOf(axes[1], moved);
    const glm::ivec2 third = rangeOf(axes[2], moved);
    for (cell[axes[1]] = second[0]; cell[axes[1]] <= second[1]; ++cell[axes[1]]) {
      for (cell[axes[2]] = third[0]; cell[axes[2]] <= third[1]; ++cell[axes[2]]) {
        if (const glm::dvec3 offset = offsetOf(cell); contents.moved(offset).overlaps(box)) offsets.push_back(offset);
      }
    }
  }
  return offsets;
}

void Lattice::forEachCellAlong(const glm::dvec3& origin, const glm::dvec3& direction, double maxDistance,
                               const std::function<bool(const glm::dvec3&, double, double)>& visit) const {
  constexpr double kStepPastFace = 1e-7;
  const glm::ivec3 first = cellOf(origin);
  glm::ivec3 cell = first;
  for (double from = 0; glm::all(glm::lessThanEqual(glm::abs(cell - first), glm::ivec3(repeats)));) {
    const glm::dvec3 offset = offsetOf(cell);
    double to = maxDistance;
    for (int axis = 0; axis < 3; ++axis) {
      if (size[axis] == 0 || direction[axis] == 0) continue;
      const double face = offset[axis] + std::copysign(size[axis] / 2, direction[axis]);
      to = std::min(to, (face - origin[axis]) / direction[axis]);
    }
    to = std::max(to, from + kStepPastFace);
    if (visit(offset, from, to) || to >= maxDistance) return;
    from = to;
    cell = cellOf(origin + direction * (to + kStepPastFace / glm::length(direction)));
  }
}

}  // namespace limen::renderer
