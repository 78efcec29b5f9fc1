// Finds and loads the textures that a model names.
#pragma once

#include "editor/io/models/asset_loader.h"

namespace limen::io {

/// The file that a model means by `name`, which is as it was saved, often on another machine. It is looked for by its
/// path from each of `folders`, then by its file name there and in the `textures` folders inside and beside them, in
/// any letter case. Each path that is tried is added to `tried`.
std::optional<std::filesystem::path> findTextureFile(std::string name,
                                                     const std::vector<std::filesystem::path>& folders,
                                                     std::vector<std::filesystem::path>& tried);

/// It tells the asset of each file that it looks for, and once of each texture that fails.
class TextureFinder {
 public:
  TextureFinder(const AssetKey& model, ImageCache& images, Asset& asset);

  /// Searched before the others: that of a material library.
  void addFolder(const std::filesystem::path& folder) { folders_.insert(folders_.begin(), folder); }

  /// Each gives null for a texture that fails.
  SharedImage load(const std::string& name);
  SharedImage loadOnce(const std::string& name, const std::function<Result<SharedImage>(ImageCache&)>& decode);

  /// For a texture that Limen does not use. Its file still belongs to the model, so that no export replaces it.
  void noteFile(const std::string& name) { findTextureFile(name, folders_, asset_.files); }

  ImageCache& images() { return images_; }

 private:
  std::vector<std::filesystem::path> folders_;
  ImageCache& images_;
  Asset& asset_;
  std::map<std::string, SharedImage> loaded_;
};

}  // namespace limen::io
