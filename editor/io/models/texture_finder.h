// Finds and loads a model's textures.
#pragma once

#include "editor/io/models/asset_loader.h"

namespace limen::io {

/// Resolves `name`, which was often saved on another machine: first as a path from each of `folders`, then by its file
/// name, in any case, in them and in the `textures` folders inside and beside them. Adds each path to `tried`.
std::optional<std::filesystem::path> findTextureFile(std::string name,
                                                     const std::vector<std::filesystem::path>& folders,
                                                     std::vector<std::filesystem::path>& tried);

/// Records in the asset each file that it looks for, and one error for each texture that fails.
class TextureFinder {
 public:
  TextureFinder(const AssetKey& model, ImageCache& images, Asset& asset);

  /// For a material library's folder, which is searched before the others.
  void addFolder(const std::filesystem::path& folder) { folders_.insert(folders_.begin(), folder); }

  /// Both return null if the texture fails to load.
  SharedImage load(const std::string& name);
  SharedImage loadOnce(const std::string& name, const std::function<Result<SharedImage>(ImageCache&)>& decode);

  /// For a texture that Limen does not use. Its file is still recorded, so that no export overwrites it.
  void trackFile(const std::string& name) { findTextureFile(name, folders_, asset_.files); }

  ImageCache& images() { return images_; }

 private:
  std::vector<std::filesystem::path> folders_;
  ImageCache& images_;
  Asset& asset_;
  std::map<std::string, SharedImage> loaded_;
};

}  // namespace limen::io
