// Reads OBJ, FBX, Collada, STL, PLY and glTF 1 files with Assimp.
#pragma once

#include "editor/io/models/model_source.h"
#include "editor/io/models/texture_finder.h"

namespace limen::io {

/// Records other files read, and unsupported features, in the asset. An error message is worded to follow "which".
Result<ModelSource> importWithAssimp(const std::filesystem::path& file, TextureFinder& textures, Asset& asset);

/// A file that may crash Assimp is first imported in a child process of the same program. main() must call this first,
/// and exit if it returns true.
bool runTrialImport(int argc, char** argv);

}  // namespace limen::io
