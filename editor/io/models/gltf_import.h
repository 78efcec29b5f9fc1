// Reads the default scene of a glTF 2 file.
#pragma once

#include "editor/io/models/model_source.h"
#include "editor/io/models/texture_finder.h"

namespace limen::io {

/// Whether it is named as glTF and is not of version 1, which Assimp reads.
bool isGltf2(const std::filesystem::path& file);

/// The asset is told of the other files that were read, and of what is left out. A failure's cause goes on from
/// "which".
Result<ModelSource> importGltf(const std::filesystem::path& file, TextureFinder& textures, Asset& asset);

}  // namespace limen::io
