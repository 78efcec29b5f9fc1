// The file beside a level that holds its baked light.
#pragma once

#include <filesystem>

#include "editor/engine/scene/bake.h"

namespace limen::bake {

/// "hut.bake" for "hut.yaml".
std::filesystem::path bakeFileOf(const std::filesystem::path& level);

/// Null if the level has no such file. Fails if the file is damaged, or from another version of Limen.
Result<scene::SharedBake> loadBake(const std::filesystem::path& level);
/// The bytes of the file.
std::string encodeBake(const scene::Bake& bake);
Result<> saveBake(const scene::Bake& bake, const std::filesystem::path& level);

}  // namespace limen::bake
