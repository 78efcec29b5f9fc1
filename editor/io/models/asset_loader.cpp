#include "editor/io/models/asset_loader.h"

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/models/assimp_import.h"
#include "editor/io/models/gltf_import.h"
#include "editor/io/models/model_builder.h"

namespace limen::io {
namespace {

void storeImage(Asset& asset, const Result<SharedImage>& image) {
  asset.image = image.value_or(nullptr);
  if (!image) asset.errors = {image.error().cause};
}

void importModel(const AssetKey& key, ImageCache& images, Asset& asset) {
  TextureFinder textures(key, images, asset);
  Result<ModelSource> source = (isGltf2(key.file) ? importGltf : importWithAssimp)(key.file, textures, asset);
  const auto model = source ? buildModel(std::move(*source), asset) : tl::unexpected(source.error());
  if (model) {
    asset.model = *model;
  } else {
    asset = {.errors = {model.error().cause}, .files = std::move(asset.files)};
  }
}

}  // namespace

AssetKey assetKey(AssetKind kind, const std::filesystem::path& folder, const std::string& path) {
  if (kind == AssetKind::image && path.starts_with(kBuiltinPrefix)) return {kind, path};
  return {kind, (folder / path).lexically_normal()};
}

SharedAsset loadAsset(const AssetKey& key) {
  ImageCache images;
  return loadAsset(key, images);
}

SharedAsset loadAsset(const AssetKey& key, ImageCache& images) {
  auto asset = std::make_shared<Asset>();
  if (const std::string name = key.file.string(); name.starts_with(kBuiltinPrefix)) {
    storeImage(*asset, builtinImage(name.substr(kBuiltinPrefix.size())));
    return asset;
  }
  asset->files = {key.file};
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(key.file, error);
  asset->isMissing = status.type() == std::filesystem::file_type::not_found;
  if (asset->isMissing) {
    asset->errors = {"does not exist"};
  } else if (!is_regular_file(status)) {
    asset->errors = {error ? "cannot be read: " + error.message() : "is not a file"};
  } else if (key.kind == AssetKind::image) {
    storeImage(*asset, images.read(key.file));
  } else if (assetKindOf(key.file) != AssetKind::model) {
    asset->errors = {"does not have the extension of a glTF, GLB, OBJ, FBX, Collada, STL or PLY file"};
  } else {
    importModel(key, images, *asset);
  }
  return asset;
}

std::span<const std::string> extensionsOf(AssetKind kind) {
  static const std::vector<std::string> models{"gltf", "glb", "obj", "fbx", "dae", "stl", "ply"};
  static const std::vector<std::string> images{"png", "jpg", "jpeg", "tga", "bmp", "webp", "tif", "tiff"};
  return kind == AssetKind::model ? models : images;
}

std::optional<AssetKind> assetKindOf(const std::filesystem::path& file) {
  for (const AssetKind kind : {AssetKind::model, AssetKind::image}) {
    for (const std::string& extension : extensionsOf(kind)) {
      if (equalsIgnoreCase(file.extension().string(), '.' + extension)) return kind;
    }
  }
  return {};
}

}  // namespace limen::io
