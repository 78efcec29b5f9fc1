// Clips segments and convex polygons (Sutherland–Hodgman) against half-spaces.
#pragma once

#include <span>

#include "renderer/core/scene.h"

namespace limen::renderer {

inline double signedDistance(const HalfSpace& plane, const glm::dvec3& point) {
  return glm::dot(glm::dvec3(plane), point) + plane.w;
}

/// Moves the plane along its normal, so that a positive distance keeps less.
inline HalfSpace offsetPlane(const HalfSpace& plane, double distance) {
  return {glm::dvec3(plane), plane.w - distance};
}

inline HalfSpace movedPlane(const HalfSpace& plane, const glm::dvec3& offset) {
  return offsetPlane(plane, glm::dot(glm::dvec3(plane), offset));
}

/// `inverse` leads from the new coordinates to the plane's.
inline HalfSpace transformedPlane(const HalfSpace& plane, const glm::dmat4& inverse) {
  const HalfSpace moved = plane * inverse;
  return moved / glm::length(glm::dvec3(moved));
}

void clipPolygon(std::vector<glm::dvec3>& vertices, std::span<const HalfSpace> planes);

/// Returns whether anything is left.
bool clipLine(glm::dvec3& from, glm::dvec3& to, std::span<const HalfSpace> planes);

}  // namespace limen::renderer
