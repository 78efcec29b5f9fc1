#include "editor/level/asset_paths.h"

#include "editor/level/properties.h"

namespace limen {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

/// Such a path is absolute where it was written, though not here.
bool hasDriveLetter(std::string_view path) { return path.find(":/") == 1; }

/// The edits that would be needed are collected first, since a table must not change while it is visited.
void movePaths(Level& level, Kind kind, const Property& property, const fs::path& from, const fs::path& to) {
  std::vector<std::pair<Ref, fs::path>> paths;
  visitTable(level, kind, [&](const auto& table) {
    table.forEach([&](const auto& thing) {
      const fs::path path = std::get<std::string>(property.get(thing));
      if (!path.empty() && !hasDriveLetter(path.string()))
        paths.emplace_back(refOf(thing), (from / path).lexically_normal().lexically_proximate(to));
    });
  });
  for (const auto& moved : paths) {
    editEntry(level, moved.first, [&](Entry& entry) { property.set(entry, moved.second.generic_string()); });
  }
}

/// No path can be made relative to an empty `to`, so all stay absolute.
Level betweenFolders(Level level, const fs::path& from, const fs::path& to) {
  for (const Kind kind : {Kind::material, Kind::space, Kind::object, Kind::portal, Kind::light}) {
    for (const Property& property : propertiesOf(kind)) {
      if (property.type == Type::path) movePaths(level, kind, property, from, to);
    }
  }
  return level;
}

}  // namespace

fs::path assetFolderOf(const fs::path& levelFile) { return resolved(levelFile).parent_path(); }

Level withPathsMoved(Level level, const fs::path& from, const fs::path& to) {
  const fs::path oldFolder = assetFolderOf(from);
  const fs::path newFolder = assetFolderOf(to);
  if (oldFolder == newFolder) return level;
  return betweenFolders(std::move(level), oldFolder, newFolder);
}

Level withAbsolutePaths(Level level, const fs::path& levelFile) {
  return betweenFolders(std::move(level), assetFolderOf(levelFile), {});
}

Level withRelativePaths(Level level, const fs::path& levelFile) {
  return betweenFolders(std::move(level), assetFolderOf(levelFile), assetFolderOf(levelFile));
}

}  // namespace limen
