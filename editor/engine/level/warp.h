// Pose matrices, and the portal warp shared by rendering, picking, physics and export.
#pragma once

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// Ry · Rx · Rz. Multiples of 90° give exact zeros and ones.
glm::dmat3 rotationMatrix(const glm::dvec3& degrees);

/// The inverse of rotationMatrix(), with X in [−90, 90] and the others in (−180, 180].
glm::dvec3 eulerAnglesOf(const glm::dmat3& rotation);

glm::dmat4 poseOf(const glm::dvec3& position, const glm::dvec3& degrees);
inline glm::dmat4 poseOf(const PlacedEntry& entry) { return poseOf(entry.position, entry.rotation); }

glm::dmat4 translation(const glm::dvec3& offset);
/// The same motion, for a copy that lies at this offset.
glm::dmat4 motionOfCopy(const glm::dmat4& motion, const glm::dvec3& offset);
/// The rotation about a vector by its length in radians.
glm::dmat3 rotationFromVector(const glm::dvec3& vector);
/// The inverse of that, for angles up to a half turn.
glm::dvec3 rotationVectorOf(const glm::dmat3& rotation);

/// A portal's local +Z, in its space.
glm::dvec3 frontOf(const Portal& portal);

/// pose(exit) · Ry(180°) · k · pose(entrance)⁻¹: from the entrance's space to the exit's. From a mirror to itself
/// it is the reflection in its plane.
glm::dmat4 warpOf(const Portal& entrance, const Portal& exit);

/// The warp's uniform scale k.
inline double warpScale(const Portal& entrance, const Portal& exit) { return exit.size.y / entrance.size.y; }

inline glm::dvec3 transformPoint(const glm::dmat4& matrix, const glm::dvec3& point) {
  return matrix * glm::dvec4(point, 1);
}
inline glm::dvec3 transformVector(const glm::dmat4& matrix, const glm::dvec3& vector) {
  return matrix * glm::dvec4(vector, 0);
}
/// The uniform scale of a warp, or of a product of warps.
inline double scaleOf(const glm::dmat4& warp) { return glm::length(glm::dvec3(warp[0])); }
inline glm::dmat3 rotationOf(const glm::dmat4& warp) { return glm::dmat3(warp) / scaleOf(warp); }
inline bool isReflection(const glm::dmat4& warp) { return glm::determinant(glm::dmat3(warp)) < 0; }

/// A portal within this many metres of a surface counts as in front of it.
inline constexpr double kFlushTolerance = 1e-3;

}  // namespace limen::inline level
