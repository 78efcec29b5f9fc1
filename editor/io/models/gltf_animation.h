// Reads the animations of a glTF file as clips.
#pragma once

#include "editor/io/models/gltf_file.h"

namespace limen::io {

/// `joints` gives the joint of each node that is in the model. The asset is told of channels that are left out.
Result<renderer::Skeleton::Clip> readGltfAnimation(GltfFile& file, const QJsonValue& animation,
                                                   const std::map<int, int>& joints, Asset& asset);

/// glTF gives a quaternion as x, y, z, w.
inline glm::dquat quaternionOf(const glm::dvec4& xyzw) {
  return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

}  // namespace limen::io
