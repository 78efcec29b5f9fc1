// The files that are read with a level: those of its prefabs, and that of its entity types.
#pragma once

#include "editor/io/yaml/level_file.h"

namespace limen::io {

/// The owner of the entity types that come from the level's entity file.
inline constexpr const char* kEntityFileOwner = "entity file";

struct PrefabFile {
  Level level;
  std::size_t hash = 0;
};

/// Shared by the readers of files that name each other.
struct LinkedFileReads {
  std::vector<std::filesystem::path> open;  ///< the prefab files, outermost first
  std::map<std::filesystem::path, Result<PrefabFile>> finished;
  std::size_t bytes = 0;
  std::optional<Failure> refusal;  ///< a file contains itself, or a limit is passed
};

/// Part of the level reader. A file of entity types needs no version and no spaces.
enum class FileRole { level, prefab, entityTypes };
ParseReport parseLevel(std::string_view text, const std::string& file, FileRole role, LinkedFileReads& reads);

/// Replaces the types that came from the entity file, or sets Settings::entityFileError.
void readEntityFile(Level& level, const std::filesystem::path& levelFile);

/// Gives each of these prefabs the members of its file, or sets its `fileError`. The file's materials and prefabs are
/// added as PREFAB/NAME. A prefab that has members already keeps them, as changes that are not saved yet.
/// It fails if `reads` gets a refusal. The failure's `id` is the prefab.
Result<> readPrefabFiles(Level& level, const std::vector<Id>& prefabs, const std::filesystem::path& levelFile,
                         LinkedFileReads& reads);

/// The absolute paths of all of them. With an FGD file, it reads that to find what it includes.
std::set<std::filesystem::path> linkedFilesOf(const Level& level, const std::filesystem::path& levelFile);

/// What a prefab's file must hold, with paths relative to `level`'s file.
Level prefabFileOf(const Level& level, const Id& prefab);
/// Whether a prefab that has a file differs from it. A level's text then has the prefab's members too.
bool hasUnsavedChanges(const Level& level, const Prefab& prefab);

/// The path and the new text of each prefab file that has unsaved changes. `level` then counts them as saved.
std::vector<std::pair<std::filesystem::path, std::string>> takeChangedPrefabFiles(
    Level& level, const std::filesystem::path& levelFile);

/// For a level from the undo history: it learns what has been saved to its prefabs' files since.
Level withPrefabSourcesOf(const Level& current, Level level);

}  // namespace limen::io
