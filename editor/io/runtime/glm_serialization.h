// How cereal stores vectors, matrices and quaternions.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace glm {

template <class Archive, length_t count, class T>
void serialize(Archive& archive, vec<count, T>& vector) {
  for (length_t index = 0; index < count; ++index) archive(vector[index]);
}

template <class Archive, length_t count, class T>
void serialize(Archive& archive, mat<count, count, T>& matrix) {
  for (length_t index = 0; index < count; ++index) archive(matrix[index]);
}

template <class Archive>
void serialize(Archive& archive, dquat& rotation) {
  archive(rotation.w, rotation.x, rotation.y, rotation.z);
}

}  // namespace glm
