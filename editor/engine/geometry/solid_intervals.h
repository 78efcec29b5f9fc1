// The intervals in which a line runs through solid geometry.
#pragma once

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

/// Its ends are distances along the line. They may lie outside the queried range.
struct SolidInterval {
  double from = 0;
  double to = 0;
  glm::dvec3 fromNormal{0};  ///< the outward surface normal at each end
  glm::dvec3 toNormal{0};
  const Object* first = nullptr;  ///< the objects that it begins and ends in
  const Object* last = nullptr;
};

/// The intervals that overlap a range, which may be negative or infinite: sorted, and merged where they touch. Only
/// static colliders count; portals are ignored. Each triangle of a model counts as 2 mm thick.
std::vector<SolidInterval> solidIntervalsAlong(const Geometry& geometry, const Id& space, const Ray& line, double from,
                                               double to);

}  // namespace limen::inline geometry
