// Reads the default scene of a glTF 2 file.
#pragma once

#include "editor/io/models/model_source.h"
#include "editor/io/models/texture_finder.h"

namespace limen::io {

/// Whether it has a glTF extension and is not version 1, which Assimp reads.
bool isGltf2(const std::filesystem::path& file);

/// Records other files read, and unsupported features, in the asset. An error message is worded to follow "which".
Result<ModelSource> importGltf(const std::filesystem::path& file, TextureFinder& textures, Asset& asset);

}  // namespace limen::io
