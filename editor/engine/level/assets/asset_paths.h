// Keeps the paths in a level right, wherever its file lies.
#pragma once

#include <filesystem>

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

/// Starts the name of a picture that Limen makes itself, in place of a path.
inline constexpr std::string_view kBuiltIn = "builtin:";

/// One path in a level. The entry lasts as long as the level that it was found in.
struct PathUse {
  Ref ref;
  const Entry* entry = nullptr;
  const Property* property = nullptr;
  std::string path;
};

/// Those that are not empty, whether or not they apply, in no order.
std::vector<PathUse> pathsIn(const Level& level);
std::vector<PathUse> pathsIn(const Level& level, const Changes& entries);

/// The folder from which a level's paths start: that of the file itself, not of a symbolic link to it.
std::filesystem::path assetFolderOf(const std::filesystem::path& levelFile);

/// How a level in `folder` names a file.
std::string pathFrom(const std::filesystem::path& folder, const std::filesystem::path& file);

/// The level with its paths leading to the same files from `to` as they did from `from`. Both are level files.
Level withPathsMoved(Level level, const std::filesystem::path& from, const std::filesystem::path& to);

/// For text that has no file of its own: paths that lead to the same files from anywhere, and back.
Level withAbsolutePaths(const Level& level, const std::filesystem::path& levelFile);
Level withRelativePaths(const Level& level, const std::filesystem::path& levelFile);

}  // namespace limen::inline level
