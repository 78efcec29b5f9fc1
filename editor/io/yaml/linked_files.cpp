#include "editor/io/yaml/linked_files.h"

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/prefabs/definitions.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/fgd/fgd_file.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxLinkedFiles = 1000;
constexpr std::size_t kMaxLinkedFileDepth = 8;
/// A file counts once for each prefab that nests it.
constexpr std::size_t kMaxPrefabsOfFiles = 5000;

fs::path linkedPathOf(const fs::path& levelFile, const std::string& path) {
  return (assetFolderOf(levelFile) / path).lexically_normal();
}

/// A level whose own paths are absolute, such as the clipboard's, gets absolute ones from its files too.
Level withPathsOfLevel(const Level& linked, const std::string& path, const fs::path& levelFile) {
  const fs::path file = linkedPathOf(levelFile, path);
  return fs::path(path).is_absolute() ? withAbsolutePaths(linked, file) : withRebasedPaths(linked, file, levelFile);
}

bool isFgd(const fs::path& file) { return equalsIgnoreCase(file.extension().string(), ".fgd"); }

Result<Level> parseEntityTypes(const std::string& bytes, const fs::path& file) {
  if (isFgd(file))
    return parseFgd(bytes, file).map([](const Table<EntityType>& types) { return Level{.entityTypes = types}; });
  LinkedFileReads reads;
  const ParseReport report = parseLevel(bytes, file.string(), FileRole::entityTypes, reads);
  if (!report.failures.empty()) return tl::unexpected(report.failures.front());
  return report.level;
}

std::set<Id> occupiedSpacesOf(const Level& level) {
  std::set<Id> spaces;
  for (const Kind kind : kSpaceEntryKinds)
    forEachEntry(level, kind, [&](const Entry& entry) { spaces.insert(static_cast<const SpaceEntry&>(entry).space); });
  return spaces;
}

Result<PrefabFile> parsePrefabFile(const fs::path& path, const fs::path& levelFile, LinkedFileReads& reads) {
  const Result<std::string> bytes = readLinkedFile(path);
  if (!bytes) return tl::unexpected(bytes.error());
  reads.bytes += bytes->size();
  reads.open.push_back(levelFile);
  const ParseReport report = parseLevel(*bytes, path.string(), FileRole::prefab, reads);
  reads.open.pop_back();
  if (!report.failures.empty()) return tl::unexpected(report.failures.front());
  if (const std::size_t spaces = occupiedSpacesOf(report.level).size(); spaces > 1)
    return failIn(path, "it has entries in " + std::to_string(spaces) + " spaces, but a prefab has one");
  return PrefabFile{withoutMembers(report.level), std::hash<std::string>()(*bytes)};
}

Result<PrefabFile> loadPrefabFile(const Level& level, const std::string& name, const fs::path& levelFile,
                                  LinkedFileReads& reads) {
  const fs::path path = linkedPathOf(levelFile, name);
  std::error_code error;
  const auto isSameFile = [&](const fs::path& other) { return equivalent(path, other, error); };
  const auto refuse = [&](const std::string& cause) { return tl::unexpected(*(reads.refusal = Failure{cause})); };
  if (isSameFile(levelFile) || std::ranges::any_of(reads.open, isSameFile))
    return refuse("the file " + inQuotes(name) + " contains itself");
  if (reads.finished.size() >= kMaxLinkedFiles || reads.open.size() > kMaxLinkedFileDepth ||
      reads.bytes > kMaxFileBytes) {
    return refuse("prefab files may be at most " + std::to_string(kMaxLinkedFiles) + ", nested " +
                  std::to_string(kMaxLinkedFileDepth) + " deep, and " + std::to_string(kMaxFileBytes >> 20) +
                  " MB in all");
  }
  if (level.prefabs.size() > kMaxPrefabsOfFiles)
    return refuse("the files bring more than the limit of " + std::to_string(kMaxPrefabsOfFiles) + " prefabs");
  if (!reads.finished.contains(path)) reads.finished.emplace(path, parsePrefabFile(path, levelFile, reads));
  return reads.finished.at(path).map(
      [&](const PrefabFile& file) { return PrefabFile{withPathsOfLevel(file.level, name, levelFile), file.hash}; });
}

/// What follows `outer` in the id "OUTER/NAME", with the slash. Nothing unless `id` is such an id, or `outer` itself.
std::optional<Id> suffixAfter(const Id& outer, const Id& id) {
  return id == outer || id.starts_with(outer + '/') ? std::optional(id.substr(outer.size())) : std::nullopt;
}

/// Adds what a prefab's file defines. With `replaces`, that wins over the changes that the level has to it.
void addPrefabFile(Level& level, const Id& id, const PrefabFile& file, bool replaces) {
  // A file that both the level and this prefab name is one prefab.
  std::map<Id, Id> shared;
  file.level.prefabs.forEach([&](const Prefab& inner) {
    for (const Prefab* own : level.prefabs.inOrder()) {
      if (own->owner.empty() && !own->file.empty() && own->file == inner.file) shared.emplace(inner.id, own->id);
    }
  });
  std::set<Ref> sharedDefinitions;
  const Level renamed = withRenamedDefinitions(file.level, [&](const Ref& ref) {
    for (const auto& [inner, own] : shared) {
      if (const auto suffix = suffixAfter(inner, ref.key))
        return sharedDefinitions.insert({ref.kind, own + *suffix}).first->key;
    }
    return id + '/' + ref.key;
  });
  const bool hasChanges = level.prefabs.find(id)->contents != nullptr;
  for (const Kind kind : kDefinitionKinds) {
    for (const Entry* entry : entriesOf(renamed, kind)) {
      const Entry* existing = findEntry(level, {kind, entry->id});
      if (sharedDefinitions.contains({kind, entry->id}) || (existing && (!hasChanges || kind == Kind::entityType)))
        continue;
      const std::shared_ptr<Entry> added = cloneEntry(kind, existing && !replaces ? *existing : *entry);
      added->owner = entry->owner.empty() || kind == Kind::entityType ? id : entry->owner;
      putEntry(level, kind, *added);
    }
  }
  Level contents;
  copyOwnEntries(renamed, contents, {});
  level.prefabs.edit(id, [&](Prefab& prefab) {
    if (replaces || !hasChanges) prefab.contents = std::make_shared<const Level>(contents);
    prefab.source = std::make_shared<const Level>(file.level);
    prefab.fileHash = file.hash;
    prefab.fileError.clear();
  });
}

void setSource(Level& level, const Id& id, const Level& source) {
  level.prefabs.edit(id, [&](Prefab& prefab) { prefab.source = std::make_shared<const Level>(source); });
}

}  // namespace

void readEntityFile(Level& level, const fs::path& levelFile) {
  const Table<EntityType> before = level.entityTypes;
  before.forEach([&](const EntityType& type) {
    if (type.owner == kEntityFileOwner) level.entityTypes.erase(type.id);
  });
  Settings& settings = level.settings;
  settings.entityFileError.clear();
  if (settings.entityFile.empty()) return;
  const fs::path path = linkedPathOf(levelFile, settings.entityFile);
  const Result<Level> read =
      readLinkedFile(path).and_then([&](const std::string& bytes) { return parseEntityTypes(bytes, path); });
  if (!read) {
    settings.entityFileError = describeBriefly(read.error());
    return;
  }
  const Level types = withPathsOfLevel(*read, settings.entityFile, levelFile);
  for (const EntityType* type : types.entityTypes.inOrder()) {
    const EntityType* existing = level.entityTypes.find(type->id);
    if (existing && existing->owner.empty()) continue;
    EntityType added = *type;
    added.owner = kEntityFileOwner;
    level.entityTypes.put(std::move(added));
  }
}

Result<> readPrefabFiles(Level& level, const std::vector<Id>& prefabs, const fs::path& levelFile,
                         LinkedFileReads& reads) {
  Level asInFiles = level;
  std::set<Id> loaded;
  for (const Id& id : prefabs) {
    const Result<PrefabFile> file = loadPrefabFile(level, level.prefabs.find(id)->file, levelFile, reads);
    if (reads.refusal) return tl::unexpected(Failure{.cause = describeBriefly(file.error()), .id = id});
    if (!file) {
      level.prefabs.edit(id, [&](Prefab& prefab) { prefab.fileError = describeBriefly(file.error()); });
      continue;
    }
    addPrefabFile(level, id, *file, false);
    addPrefabFile(asInFiles, id, *file, true);
    loaded.insert(id);
  }
  // Each source is put in the form that saving would give it, so that the two can be compared.
  for (const Id& id : loaded.empty() ? std::vector<Id>() : orderPrefabs(asInFiles).value_or(std::vector<Id>())) {
    if (!loaded.contains(id)) continue;
    const Level source = prefabFileOf(asInFiles, id);
    setSource(asInFiles, id, source);
    setSource(level, id, source);
  }
  return {};
}

std::set<fs::path> linkedFilesOf(const Level& level, const fs::path& levelFile) {
  std::set<fs::path> files;
  if (!level.settings.entityFile.empty()) {
    const fs::path path = linkedPathOf(levelFile, level.settings.entityFile);
    files = isFgd(path) ? filesOfFgd(path) : std::set{path};
  }
  level.prefabs.forEach([&](const Prefab& prefab) {
    if (!prefab.file.empty()) files.insert(linkedPathOf(levelFile, prefab.file));
  });
  return files;
}

Level prefabFileOf(const Level& level, const Id& prefab) {
  const std::shared_ptr<const Level>& known = level.prefabs.find(prefab)->source;
  const Level source = known ? *known : Level();
  Level file{
      .settings = source.settings, .spaces = source.spaces, .bookmarks = source.bookmarks, .walks = source.walks};
  if (file.spaces.empty()) file.spaces.put({{"prefab"}});
  const std::set<Id> spaces = occupiedSpacesOf(source);
  copyOwnEntries(contentsOf(level, prefab), file, spaces.empty() ? spawnOf(file).space : *spaces.begin());
  for (const Kind kind : {Kind::material, Kind::prefab}) {
    for (const Entry* entry : entriesOf(level, kind)) {
      if (entry->owner == prefab) putEntry(file, kind, *entry);
    }
  }
  copyUsedDefinitions(level, file);
  for (const EntityType* type : source.entityTypes.inOrder()) file.entityTypes.put(*type);
  return withRenamedDefinitions(file, [&](const Ref& ref) {
    if (ref.key.starts_with(prefab + '/')) return ref.key.substr(prefab.size() + 1);
    Id id = ref.key;
    while (findEntry(file, {ref.kind, Id(prefab).append("/").append(id)})) id += '~';
    return id;
  });
}

bool hasUnsavedChanges(const Level& level, const Prefab& prefab) {
  if (prefab.file.empty()) return false;
  if (!prefab.source) return entryCountOf(contentsOf(level, prefab.id)) > 0;
  return writeLevel(prefabFileOf(level, prefab.id)) != writeLevel(*prefab.source);
}

std::vector<std::pair<fs::path, std::string>> takeChangedPrefabFiles(Level& level, const fs::path& levelFile) {
  std::vector<std::pair<fs::path, std::string>> files;
  for (const Id& id : orderPrefabs(level).value_or(std::vector<Id>())) {
    // A file that could not be read is not replaced. The members then stay in the level's own text.
    const Prefab& prefab = *level.prefabs.find(id);
    if (!prefab.source || !hasUnsavedChanges(level, prefab)) continue;
    const fs::path path = linkedPathOf(levelFile, prefab.file);
    const Level file = prefabFileOf(level, id);
    files.emplace_back(path, writeLevelFor(withRebasedPaths(file, levelFile, path), path));
    setSource(level, id, file);
  }
  return files;
}

Level withPrefabSourcesOf(const Level& current, Level level) {
  current.prefabs.forEach([&](const Prefab& now) {
    const Prefab* then = level.prefabs.find(now.id);
    // A file that has been read again since has another program's changes, which undoing must not save over.
    if (then && then->file == now.file && then->fileHash == now.fileHash && then->source != now.source)
      level.prefabs.edit(now.id, [&](Prefab& prefab) { prefab.source = now.source; });
  });
  return level;
}

}  // namespace limen::io
