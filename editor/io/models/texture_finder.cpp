#include "editor/io/models/texture_finder.h"

#include <QUrl>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

namespace fs = std::filesystem;

std::string fileNameIn(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

/// Models from Windows and macOS often refer to a file in a different case from its real name.
/// Returns `folder / name` if nothing matches.
fs::path findIgnoringCase(const fs::path& folder, const std::string& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  std::optional<fs::path> first;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (equalsIgnoreCase(entry->path().filename().string(), name) && (!first || entry->path() < *first))
      first = entry->path();
  }
  return first.value_or(folder / name);
}

}  // namespace

std::optional<fs::path> findTextureFile(std::string name, const std::vector<fs::path>& folders,
                                        std::vector<fs::path>& tried) {
  std::ranges::replace(name, '\\', '/');
  const std::string decoded = QUrl::fromPercentEncoding(QByteArray::fromStdString(name)).toStdString();
  const auto isFile = [&](const fs::path& path) {
    if (std::ranges::count(tried, path) == 0) tried.push_back(path);
    std::error_code error;
    return fs::is_regular_file(path, error);
  };
  for (const fs::path& folder : folders) {
    for (const std::string& path : {name, decoded}) {
      if (fs::path file = (folder / path).lexically_normal(); isFile(file)) return file;
    }
  }
  const std::string fileName = fileNameIn(decoded);
  for (const fs::path& folder : folders) {
    const fs::path inside = findIgnoringCase(folder, "textures");
    const fs::path beside = findIgnoringCase(folder.parent_path(), "textures");
    for (const fs::path& candidate : {folder, inside, beside}) {
      if (fs::path file = findIgnoringCase(candidate, fileName); isFile(file)) return file;
    }
  }
  return {};
}

TextureFinder::TextureFinder(const AssetKey& model, ImageCache& images, Asset& asset)
    : folders_{model.file.parent_path()}, images_(images), asset_(asset) {
  if (!model.textureFolder.empty()) folders_.push_back(model.textureFolder);
}

SharedImage TextureFinder::load(const std::string& name) {
  return loadOnce(name, [&](ImageCache& images) -> Result<SharedImage> {
    if (const std::optional<fs::path> file = findTextureFile(name, folders_, asset_.files)) return images.read(*file);
    asset_.missingTextures.push_back(fileNameIn(name));
    return fail("does not exist");
  });
}

SharedImage TextureFinder::loadOnce(const std::string& name,
                                    const std::function<Result<SharedImage>(ImageCache&)>& decode) {
  const auto [cached, isNew] = loaded_.try_emplace(name);
  if (!isNew) return cached->second;
  const Result<SharedImage> image = decode(images_);
  if (!image)
    asset_.errors.push_back("uses the texture " + inQuotes(fileNameIn(name)) + ", which " + image.error().cause);
  return cached->second = image.value_or(nullptr);
}

}  // namespace limen::io
