#include "editor/engine/level/assets/asset_paths.h"

#include "editor/engine/level/references.h"

namespace limen::inline level {
namespace {

namespace fs = std::filesystem;

/// Such a path is absolute on Windows, though std::filesystem may not think so here.
bool hasDriveLetter(std::string_view path) { return path.find(":/") == 1; }

void addPaths(Kind kind, const Entry& entry, const Property& property, std::vector<PathUse>& uses) {
  std::string path = std::get<std::string>(property.get(entry));
  if (!path.empty()) uses.push_back({{kind, entry.id}, &entry, &property, std::move(path)});
}

void rewriteOverrides(Group& instance, const std::function<std::string(const std::string&)>& rewrite) {
  for (Override& one : instance.overrides) {
    if (!one.values) continue;
    const std::shared_ptr<Entry> values = cloneEntry(one.kind, *one.values);
    for (const Property& property : propertiesOf(one.kind)) {
      const std::string path = property.type == PropertyType::path ? std::get<std::string>(property.get(*values)) : "";
      if (!path.empty()) property.set(*values, rewrite(path));
    }
    one.values = values;
  }
}

/// Rewrites paths relative to the folder `from` as relative to `to`. An empty `to` makes them absolute.
Level rebasePaths(const Level& level, const fs::path& from, const fs::path& to) {
  const auto rebased = [&](const std::string& path) {
    return hasDriveLetter(path) || path.starts_with(kBuiltinPrefix) ? path : relativeAssetPath(to, from / path);
  };
  return withRewrittenPaths(level, rebased);
}

}  // namespace

std::vector<PathUse> pathsIn(const Level& level) {
  std::vector<PathUse> uses;
  addPaths(Kind::settings, level.settings, *findProperty(Kind::settings, "entity_file"), uses);
  for (const Kind kind : {Kind::material, Kind::object, Kind::portal, Kind::prefab, Kind::entityType}) {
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

Level withRewrittenPaths(const Level& level, const std::function<std::string(const std::string&)>& rewrite) {
  Level moved = level;
  for (const PathUse& use : pathsIn(level))
    editEntry(moved, use.ref, [&](Entry& entry) { use.property->set(entry, rewrite(use.path)); });
  level.groups.forEach([&](const Group& group) {
    if (!group.overrides.empty())
      moved.groups.edit(group.id, [&](Group& changed) { rewriteOverrides(changed, rewrite); });
  });
  level.prefabs.forEach([&](const Prefab& prefab) {
    moved.prefabs.edit(prefab.id, [&](Prefab& changed) {
      for (std::shared_ptr<const Level>* inner : {&changed.contents, &changed.source}) {
        if (*inner) *inner = std::make_shared<const Level>(withRewrittenPaths(**inner, rewrite));
      }
    });
  });
  return moved;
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
