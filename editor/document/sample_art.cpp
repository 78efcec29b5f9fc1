#include "editor/document/sample_art.h"

#include <QStandardPaths>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/file_io.h"

namespace limen::inline document {
namespace {

std::filesystem::path sampleArtFolder() { return assetFolderOf(sampleFolder() / "sample") / "art"; }

}  // namespace

std::filesystem::path sampleFolder() {
  return (QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/samples").toStdString();
}

ArtCopies artCopiesFor(const Level& level, const std::filesystem::path& levelFile) {
  namespace fs = std::filesystem;
  const fs::path folder = assetFolderOf(levelFile);
  const fs::path source = sampleArtFolder();
  std::map<fs::path, std::string> files;  // by name
  for (const PathUse& use : pathsIn(level)) {
    const fs::path name = fs::path(use.path).filename();
    if ((folder / use.path).lexically_normal() != source / name || files.contains(name)) continue;
    // An OBJ's materials are in a file of the same name.
    for (const fs::path& each : {name, fs::path(name).replace_extension("mtl")}) {
      if (Result<std::string> bytes = io::readLinkedFile(source / each)) files[each] = std::move(*bytes);
    }
  }

  fs::path target = "art";
  std::error_code error;
  const auto clashes = [&](const auto& file) {
    const fs::path path = folder / target / file.first;
    return fs::is_regular_file(folder / target, error) ||
           (fs::exists(path, error) && io::readLinkedFile(path).value_or("") != file.second);
  };
  for (int number = 2; std::ranges::any_of(files, clashes); ++number) target = "art-" + std::to_string(number);
  ArtCopies copies;
  for (auto& [name, bytes] : files) copies.emplace_back(folder / target / name, std::move(bytes));
  return copies;
}

Level withCopiedArt(const Level& level, const std::filesystem::path& levelFile, const ArtCopies& copies) {
  if (copies.empty()) return level;
  const std::filesystem::path folder = assetFolderOf(levelFile);
  const std::filesystem::path source = sampleArtFolder();
  return withRewrittenPaths(level, [&](const std::string& path) {
    const std::filesystem::path file = (folder / path).lexically_normal();
    const auto copy = std::ranges::find(copies, file, [&](const auto& one) { return source / one.first.filename(); });
    return copy == copies.end() ? path : relativeAssetPath(folder, copy->first);
  });
}

Result<> writeArtCopies(const ArtCopies& copies) {
  for (const auto& [path, bytes] : copies) {
    std::error_code error;  // writing the file reports a folder that could not be made
    create_directory(path.parent_path(), error);
    if (Result<> written = io::writeFile(path, bytes); !written) return written;
  }
  return {};
}

}  // namespace limen::inline document
