// Puts what was loaded beside the paths in a level.
#pragma once

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/models/asset_loader.h"

namespace limen::io {

/// Null for what has not loaded yet.
using AssetSource = std::function<SharedAsset(const AssetKey&)>;

AssetKey keyOf(const PathUse& use, const std::filesystem::path& folder);

/// `uses` were found in the level, whose paths start from `folder`.
Level withAssets(const Level& level, const std::vector<PathUse>& uses, const std::filesystem::path& folder,
                 const AssetSource& source);

/// Loads each file once, here and now.
Level withAssetsLoaded(const Level& level, const std::filesystem::path& levelFile);

}  // namespace limen::io
