// Reads the animations of a glTF file as clips.
#pragma once

#include "editor/io/models/gltf_file.h"

namespace limen::io {

/// `joints` maps each of the model's nodes to its joint. Unsupported channels are recorded in the asset.
Result<renderer::Skeleton::Clip> readGltfAnimation(GltfFile& file, const QJsonValue& animation,
                                                   const std::map<int, int>& joints, Asset& asset);

/// glTF gives a quaternion as x, y, z, w.
inline glm::dquat quaternionOf(const glm::dvec4& xyzw) {
  return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

}  // namespace limen::io
