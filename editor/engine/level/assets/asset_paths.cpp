#include "editor/engine/level/assets/asset_paths.h"

namespace limen::inline level {
namespace {

namespace fs = std::filesystem;

/// Such a path is absolute on Windows, though std::filesystem may not think so here.
bool hasDriveLetter(std::string_view path) { return path.find(":/") == 1; }

void addPaths(Kind kind, const Entry& entry, const Property& property, std::vector<PathUse>& uses) {
  std::string path = std::get<std::string>(property.get(entry));
  if (!path.empty()) uses.push_back({{kind, entry.id}, &entry, &property, std::move(path)});
}

/// Rewrites paths relative to the folder `from` as relative to `to`. An empty `to` makes them absolute.
Level rebasePaths(const Level& level, const fs::path& from, const fs::path& to) {
  Level moved = level;
  for (const PathUse& use : pathsIn(level)) {
    if (hasDriveLetter(use.path) || use.path.starts_with(kBuiltinPrefix)) continue;
    const std::string path = relativeAssetPath(to, from / use.path);
    editEntry(moved, use.ref, [&](Entry& entry) { use.property->set(entry, path); });
  }
  return moved;
}

}  // namespace

std::vector<PathUse> pathsIn(const Level& level) {
  std::vector<PathUse> uses;
  for (const Kind kind : {Kind::material, Kind::object, Kind::portal}) {
    for (const Property& property : propertiesOf(kind)) {
      if (property.type != PropertyType::path) continue;
      visitTable(level, kind, [&](const auto& table) {
        table.forEach([&](const Entry& entry) { addPaths(kind, entry, property, uses); });
      });
    }
  }
  return uses;
}

std::vector<PathUse> pathsIn(const Level& level, const Changes& entries) {
  std::vector<PathUse> uses;
  for (const Ref& ref : entries) {
    const Entry* entry = findEntry(level, ref);
    for (const Property& property : propertiesOf(ref.kind)) {
      if (entry && property.type == PropertyType::path) addPaths(ref.kind, *entry, property, uses);
    }
  }
  return uses;
}

std::string relativeAssetPath(const fs::path& folder, const fs::path& file) {
  const std::string path = file.lexically_normal().lexically_proximate(folder).generic_string();
  return path.starts_with(kBuiltinPrefix) ? "./" + path : path;
}

fs::path assetFolderOf(const fs::path& levelFile) {
  std::error_code error;
  const fs::path absolutePath = fs::absolute(levelFile, error);
  const fs::path canonical = fs::weakly_canonical(absolutePath, error);
  return (error ? absolutePath.lexically_normal() : canonical).parent_path();
}

Level withRebasedPaths(Level level, const fs::path& from, const fs::path& to) {
  const fs::path oldFolder = assetFolderOf(from);
  const fs::path newFolder = assetFolderOf(to);
  if (oldFolder == newFolder) return level;
  return rebasePaths(level, oldFolder, newFolder);
}

Level withAbsolutePaths(const Level& level, const fs::path& levelFile) {
  return rebasePaths(level, assetFolderOf(levelFile), {});
}

Level withRelativePaths(const Level& level, const fs::path& levelFile) {
  return rebasePaths(level, assetFolderOf(levelFile), assetFolderOf(levelFile));
}

}  // namespace limen::inline level
