// Converts a glTF material to the renderer's.
#pragma once

#include "editor/io/models/gltf_file.h"
#include "editor/io/models/model_source.h"
#include "editor/io/models/texture_finder.h"

namespace limen::io {

/// An undefined `material` gives glTF's default one.
SourceMaterial readGltfMaterial(GltfFile& file, const QJsonValue& material, TextureFinder& textures, Asset& asset);

}  // namespace limen::io
