// Conversions between glm and Bullet types. For this folder's sources only.
#pragma once

#include <LinearMath/btMatrix3x3.h>

#include <glm/glm.hpp>

namespace limen::physics {

inline btVector3 toBullet(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::dvec3 fromBullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

inline btMatrix3x3 toBullet(const glm::dmat3& matrix) {
  return btMatrix3x3(toBullet(matrix[0]), toBullet(matrix[1]), toBullet(matrix[2])).transpose();
}

}  // namespace limen::physics
