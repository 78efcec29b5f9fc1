// Finds the asset paths in a level, and rewrites them when its file moves.
#pragma once

#include <filesystem>

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

/// Marks a procedural texture's name, in place of a path.
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// One asset path in a level. `entry` is valid as long as that level exists.
struct PathUse {
  Ref ref;
  const Entry* entry = nullptr;
  const Property* property = nullptr;
  std::string path;
};

/// All non-empty paths, even of properties that do not apply, in no particular order.
std::vector<PathUse> pathsIn(const Level& level);
std::vector<PathUse> pathsIn(const Level& level, const Changes& entries);

/// The folder that a level's paths are relative to. Symbolic links to the level file are resolved.
std::filesystem::path assetFolderOf(const std::filesystem::path& levelFile);

/// The path that a level in `folder` stores for `file`.
std::string relativeAssetPath(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Passes every path through `rewrite`, also those in prefabs and overrides.
Level withRewrittenPaths(const Level& level, const std::function<std::string(const std::string&)>& rewrite);

/// Rebases the paths of a level that moves from the file `from` to the file `to`.
Level withRebasedPaths(Level level, const std::filesystem::path& from, const std::filesystem::path& to);

/// For level text without a file, such as the clipboard's: converts to absolute paths, and back.
Level withAbsolutePaths(const Level& level, const std::filesystem::path& levelFile);
Level withRelativePaths(const Level& level, const std::filesystem::path& levelFile);

}  // namespace limen::inline level
