// Models and pictures, loaded from the files that a level names.
#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "editor/assets/images.h"
#include "editor/assets/model.h"
#include "editor/level/properties.h"

namespace limen {

/// Never changed once loaded. With neither a model nor an image, its one fault says why.
struct Asset {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const render::Image> image;
  /// Each goes on from "which": "does not exist".
  std::vector<std::string> faults;
  bool isMissing = false;
  /// The file names of the textures that its model names and that were not found. Each is a fault too.
  std::vector<std::string> missingTextures;
  /// What its model's file uses and Limen leaves out, such as "cameras" or "KHR_materials_sheen".
  std::set<std::string> omissions;
  /// All that loading read or looked for. When one of them changes, so may the asset.
  std::vector<std::filesystem::path> files;
};

struct AssetKey {
  AssetKind kind = AssetKind::model;
  std::filesystem::path file;           ///< absolute, or a built-in name
  std::filesystem::path textureFolder;  ///< for a model: absolute, or empty

  auto operator<=>(const AssetKey&) const = default;
};

/// `path` is as a level in `folder` gives it.
AssetKey assetKey(AssetKind kind, const std::filesystem::path& folder, const std::string& path);

/// Never null. It may take seconds, and may be called on any thread.
Loaded loadAsset(const AssetKey& key, ImageCache& images);
/// With images of its own.
Loaded loadAsset(const AssetKey& key);

/// In lower case, without the dot.
std::span<const std::string> endingsOf(AssetKind kind);
/// By the ending of its name.
std::optional<AssetKind> assetKindOf(const std::filesystem::path& file);

/// Null unless it is a mesh whose model has loaded.
inline const Model* modelOf(const Object& object) {
  return object.shape == Shape::mesh && object.loadedModel ? object.loadedModel->model.get() : nullptr;
}

}  // namespace limen
