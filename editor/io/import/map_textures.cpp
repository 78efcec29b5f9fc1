#include "editor/io/import/map_textures.h"

#include <QBuffer>
#include <QColor>
#include <QDir>
#include <QUrl>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_loader.h"

namespace limen::io {
namespace {

constexpr std::size_t kMaxWadBytes = std::size_t{512} << 20;

bool isFile(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

/// Maps come from systems whose file names ignore case. Empty if the folder has no such file.
std::filesystem::path findIgnoringCase(const std::filesystem::path& folder, const std::filesystem::path& relative) {
  if (isFile(folder / relative)) return folder / relative;
  std::filesystem::path found = folder;
  for (const std::filesystem::path& part : relative) {
    const QStringList names =
        QDir(QString::fromStdString(found.string())).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    const auto name = std::ranges::find_if(
        names, [&](const QString& one) { return equalsIgnoreCase(one.toStdString(), part.string()); });
    if (name == names.end()) return {};
    found /= name->toStdString();
  }
  return isFile(found) ? found : std::filesystem::path();
}

/// A pale colour that depends on the name, so that faces without their textures can be told apart.
Color standInColorOf(const std::string& name) {
  const QColor color = QColor::fromHsv(qChecksum(QByteArrayView(name)) % 360, 45, 190);
  return {static_cast<std::uint8_t>(color.red()), static_cast<std::uint8_t>(color.green()),
          static_cast<std::uint8_t>(color.blue())};
}

}  // namespace

MapTextures::MapTextures(const MapImportRequest& request, const MapEntity& world, ImportedMap& result)
    : request_(request), result_(result) {
  for (const std::filesystem::path& path : request.textures) {
    if (isFile(path)) addWad(path);
    if (!isFile(path)) folders_.insert(folders_.end(), {path, path / "textures"});
  }
  const std::filesystem::path home = std::filesystem::absolute(request.map).parent_path();
  folders_.insert(folders_.end(), {home, home / "textures", home.parent_path() / "textures", home.parent_path()});
  for (const QString& listed :
       QString::fromStdString(world.value("wad")).replace('\\', '/').split(';', Qt::SkipEmptyParts)) {
    const std::filesystem::path path = listed.trimmed().toStdString();
    for (const std::filesystem::path& folder : folders_) {
      const std::filesystem::path file =
          isFile(folder / path) ? folder / path : findIgnoringCase(folder, path.filename());
      if (!file.empty()) addWad(file);
    }
  }
  for (const std::filesystem::path& folder : request.textures) {
    for (const QFileInfo& wad :
         QDir(QString::fromStdString(folder.string())).entryInfoList({"*.wad"}, QDir::Files, QDir::Name))
      addWad(wad.filePath().toStdString());
  }
}

void MapTextures::addWad(const std::filesystem::path& file) {
  if (!wadFiles_.insert(std::filesystem::absolute(file).lexically_normal()).second) return;
  if (Result<WadFile> wad = readFile(file, kMaxWadBytes).and_then(WadFile::parse)) {
    wads_.push_back(std::move(*wad));
  } else {
    result_.warnings.push_back(file.string() + " was not used: " + wad.error().cause + ".");
  }
}

QSize MapTextures::findTexture(const std::string& name, Material& material) {
  const std::filesystem::path levelFolder = assetFolderOf(request_.levelFile);
  const QString lower = QString::fromStdString(name).toLower();
  for (const WadFile& wad : wads_) {
    const QImage image = wad.texture(lower.toStdString());
    if (image.isNull()) continue;
    QBuffer png;
    image.save(&png, "PNG");
    const std::filesystem::path folder = request_.levelFile.stem().string() + "-textures";
    const std::string stem = QUrl::toPercentEncoding(lower, "+", ".").toStdString();
    // An image of that name from another map is left as it is.
    for (int number = 1; material.texture.path.empty(); ++number) {
      const std::filesystem::path path = folder / (stem + (number > 1 ? "." + std::to_string(number) : "") + ".png");
      if (!isFile(levelFolder / path) || readFile(levelFolder / path).value_or("") == png.data().toStdString())
        material.texture.path = path.generic_string();
    }
    result_.images.emplace_back(levelFolder / material.texture.path, png.data().toStdString());
    return image.size();
  }
  // File systems cannot hold '*', so tools write it as '#'.
  const std::filesystem::path relative =
      QString::fromStdString(name).replace('*', '#').replace('\\', '/').toStdString();
  if (relative.is_absolute() || std::ranges::count(relative, "..") > 0) return {};
  for (const std::filesystem::path& folder : folders_) {
    for (const std::string& extension : extensionsOf(AssetKind::image)) {
      const std::filesystem::path file = findIgnoringCase(folder, relative.string() + '.' + extension);
      const SharedImage image = file.empty() ? nullptr : loadAsset({AssetKind::image, file})->image;
      if (!image) continue;
      material.texture.path = relativeAssetPath(levelFolder, std::filesystem::absolute(file));
      return {image->size.x, image->size.y};
    }
  }
  return {};
}

const Id& MapTextures::materialFor(const std::string& texture) {
  const auto [found, isNew] = materials_.try_emplace(QString::fromStdString(texture).toLower().toStdString());
  if (!isNew || texture == kNoTexture || texture.empty()) return found->second;
  Material material{{found->second = toSingleLine(texture, kMaxKeyBytes - 8)}, standInColorOf(found->first)};
  const TextureRole role = textureRoleOf(texture);
  if (const QSize size = findTexture(texture, material); !size.isEmpty()) {
    material.color = {0xff, 0xff, 0xff};
    material.mapping.scale = glm::dvec2(size.width(), size.height()) / request_.unitsPerMetre;
    if (texture.starts_with('{')) material.blend = Blend::cutout;
  } else if (role == TextureRole::drawn || role == TextureRole::liquid) {
    missing_.push_back(material.id);
  }
  result_.level.materials.put(std::move(material));
  return found->second;
}

void MapTextures::warnOfMissing() {
  for (const std::string& name : missing_)
    result_.warnings.push_back("The texture " + inQuotes(name) + " was not found, so its faces have a plain colour.");
}

}  // namespace limen::io
