// Reads OBJ, FBX, Collada, STL, PLY and glTF 1 files with Assimp.
#pragma once

#include "editor/io/models/model_source.h"
#include "editor/io/models/texture_finder.h"

namespace limen::io {

/// The asset is told of the other files that were read, and of what is left out. A failure's cause goes on from
/// "which".
Result<ModelSource> importWithAssimp(const std::filesystem::path& file, TextureFinder& textures, Asset& asset);

/// A risky file is first imported in a second process of the same program. Its main() calls this first, and ends if it
/// returns true.
bool runImportProbe(int argc, char** argv);

}  // namespace limen::io
