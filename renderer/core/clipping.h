// Cuts lines and convex polygons down to what half-spaces keep.
#pragma once

#include <span>

#include "renderer/core/scene.h"

namespace limen::renderer {

inline double signedDistance(const HalfSpace& half, const glm::dvec3& point) {
  return glm::dot(glm::dvec3(half), point) + half.w;
}

/// Moved along its normal, so that it keeps less.
inline HalfSpace advanced(const HalfSpace& half, double distance) { return {glm::dvec3(half), half.w - distance}; }

void clipPolygon(std::vector<glm::dvec3>& corners, std::span<const HalfSpace> halves);

/// Returns whether anything is left.
bool clipLine(glm::dvec3& from, glm::dvec3& to, std::span<const HalfSpace> halves);

}  // namespace limen::renderer
