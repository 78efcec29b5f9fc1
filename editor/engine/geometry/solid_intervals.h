// Where a line runs through what is solid.
#pragma once

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

/// Its ends are distances along the line. They may lie outside the stretch that was asked about.
struct SolidInterval {
  double from = 0;
  double to = 0;
  glm::dvec3 fromNormal{0};  ///< of the surface at each end, facing out
  glm::dvec3 toNormal{0};
  const Object* first = nullptr;  ///< what it begins in, and what it ends in
  const Object* last = nullptr;
};

/// Those that reach between two distances, which may be negative or infinite: in order, and joined where they touch.
/// Only static colliders count, and portals do not. Each triangle of a model is a skin two millimetres thick.
std::vector<SolidInterval> spansAlong(const Geometry& geometry, const Id& space, const Ray& line, double from,
                                      double to);

}  // namespace limen::inline geometry
