// Conversions between glm and Bullet types. For the sources of physics only.
#pragma once

#include <LinearMath/btTransform.h>

#include <glm/glm.hpp>

#include "editor/engine/level/warp.h"

namespace limen::physics {

inline btVector3 toBullet(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::dvec3 fromBullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

inline btMatrix3x3 toBullet(const glm::dmat3& matrix) {
  return btMatrix3x3(toBullet(matrix[0]), toBullet(matrix[1]), toBullet(matrix[2])).transpose();
}

inline glm::dmat3 fromBullet(const btMatrix3x3& matrix) {
  return {fromBullet(matrix.getColumn(0)), fromBullet(matrix.getColumn(1)), fromBullet(matrix.getColumn(2))};
}

/// Without its scale.
inline btTransform toBullet(const glm::dmat4& pose) {
  return btTransform(toBullet(rotationOf(pose)), toBullet(glm::dvec3(pose[3])));
}

}  // namespace limen::physics
