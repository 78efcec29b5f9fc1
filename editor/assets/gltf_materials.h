// Turns a glTF material into the renderer's.
#pragma once

#include "editor/assets/gltf_file.h"
#include "editor/assets/model_source.h"
#include "editor/assets/texture_finder.h"

namespace limen {

/// An undefined `material` gives glTF's default one.
SourceMaterial readGltfMaterial(GltfFile& file, const QJsonValue& material, TextureFinder& textures, Asset& asset);

}  // namespace limen
