// Loads the models and images that a level refers to.
#pragma once

#include "editor/engine/level/assets/asset.h"
#include "editor/io/models/image_cache.h"

namespace limen::io {

struct AssetKey {
  AssetKind kind = AssetKind::model;
  std::filesystem::path file;           ///< absolute, or a built-in name
  std::filesystem::path textureFolder;  ///< for a model: absolute, or empty

  auto operator<=>(const AssetKey&) const = default;
};

/// `path` is as written in a level in `folder`.
AssetKey assetKey(AssetKind kind, const std::filesystem::path& folder, const std::string& path);

/// Never null. It may take seconds, and may be called on any thread.
SharedAsset loadAsset(const AssetKey& key, ImageCache& images);
SharedAsset loadAsset(const AssetKey& key);

/// In lower case, without the dot.
std::span<const std::string> extensionsOf(AssetKind kind);
/// Decided by the file's extension.
std::optional<AssetKind> assetKindOf(const std::filesystem::path& file);

}  // namespace limen::io
