// An animated model as a glTF skin and an animation.
#pragma once

#include "editor/io/export/gltf_resources.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {

/// Adds the joints and the skinned mesh under the object's node. Returns the keys to add to that node's extras: the
/// names of its `animation_name` and its `look_at_bone`.
QJsonObject addSkinnedModel(tinygltf::Model& model, GltfResources& resources, UniqueNames& names, int node,
                            const ExportNode& source, const Object& object);

}  // namespace limen::io
