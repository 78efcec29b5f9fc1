#include "editor/assets/binding.h"

#include <map>

namespace limen {

Level withAssets(const Level& level, const std::vector<PathUse>& uses, const std::filesystem::path& folder,
                 const AssetSource& source) {
  Level bound = level;
  for (const PathUse& use : uses) {
    const Loaded asset = use.property->applies(*use.entry) ? source(keyOf(use, folder)) : nullptr;
    if (asset == use.property->loaded(*use.entry)) continue;
    editEntry(bound, use.ref, [&](Entry& entry) { use.property->setLoaded(entry, asset); });
  }
  return bound;
}

Level withAssetsLoaded(const Level& level, const std::filesystem::path& levelFile) {
  std::map<AssetKey, Loaded> assets;
  return withAssets(level, pathsIn(level), assetFolderOf(levelFile), [&](const AssetKey& key) {
    Loaded& asset = assets[key];
    if (!asset) asset = loadAsset(key);
    return asset;
  });
}

}  // namespace limen
