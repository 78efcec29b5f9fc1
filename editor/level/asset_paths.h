// Keeps the paths in a level right, wherever its file lies.
#pragma once

#include <filesystem>

#include "editor/level/level.h"

namespace limen {

/// The folder from which a level's paths start: that of the file itself, not of a symbolic link to it.
std::filesystem::path assetFolderOf(const std::filesystem::path& levelFile);

/// The level with its paths leading to the same files from `to` as they did from `from`. Both are level files.
Level withPathsMoved(Level level, const std::filesystem::path& from, const std::filesystem::path& to);

/// For text that has no file of its own: paths that lead to the same files from anywhere, and back.
Level withAbsolutePaths(Level level, const std::filesystem::path& levelFile);
Level withRelativePaths(Level level, const std::filesystem::path& levelFile);

}  // namespace limen
