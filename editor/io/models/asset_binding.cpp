#include "editor/io/models/asset_binding.h"

#include <map>

namespace limen::io {

AssetKey keyOf(const PathUse& use, const std::filesystem::path& folder) {
  AssetKey key = assetKey(use.property->assetKind, folder, use.path);
  if (key.kind != AssetKind::model || use.ref.kind != Kind::object) return key;
  const std::string& textures = static_cast<const Object&>(*use.entry).textureFolder();
  if (!textures.empty()) key.textureFolder = (folder / textures).lexically_normal();
  return key;
}

Level withAssets(const Level& level, const std::vector<PathUse>& uses, const std::filesystem::path& folder,
                 const AssetSource& source) {
  Level bound = level;
  // Objects that share their data go on doing so.
  std::unordered_map<const ObjectData*, Object> boundByOriginalData;
  for (const PathUse& use : uses) {
    if (use.property->assetKind == AssetKind::folder) continue;
    const SharedAsset asset = use.property->applies(*use.entry) ? source(keyOf(use, folder)) : nullptr;
    if (asset == use.property->getAsset(*use.entry)) continue;
    editEntry(bound, use.ref, [&](Entry& entry) {
      use.property->setAsset(entry, asset);
      if (use.ref.kind != Kind::object) return;
      auto& object = static_cast<Object&>(entry);
      const ObjectData* unbound = &static_cast<const Object&>(*use.entry).data();
      object.shareDataIfEqual(boundByOriginalData.try_emplace(unbound, object).first->second);
    });
  }
  return bound;
}

Level withAssetsLoaded(const Level& level, const std::filesystem::path& levelFile) {
  std::map<AssetKey, SharedAsset> assets;
  ImageCache images;
  return withAssets(level, pathsIn(level), assetFolderOf(levelFile), [&](const AssetKey& key) {
    SharedAsset& asset = assets[key];
    if (!asset) asset = loadAsset(key, images);
    return asset;
  });
}

}  // namespace limen::io
