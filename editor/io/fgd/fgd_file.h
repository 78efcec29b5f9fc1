// Reads entity types from an FGD file, as TrenchBroom, Hammer and func_godot write them.
#pragma once

#include <filesystem>

#include "editor/engine/level/level.h"

namespace limen::io {

/// It reads the files that `file` includes too. Paths of icons and models are relative to `file`'s folder, and are kept
/// only if they exist.
Result<Table<EntityType>> parseFgd(std::string_view bytes, const std::filesystem::path& file);

/// The file, and those that it includes.
std::set<std::filesystem::path> filesOfFgd(const std::filesystem::path& file);

}  // namespace limen::io
