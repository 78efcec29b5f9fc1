// Attaches loaded assets to a level's asset references.
#pragma once

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/models/asset_loader.h"

namespace limen::io {

/// Returns null for an asset that has not loaded yet.
using AssetSource = std::function<SharedAsset(const AssetKey&)>;

AssetKey keyOf(const PathUse& use, const std::filesystem::path& folder);

/// `uses` are the level's asset paths, which are relative to `folder`.
Level withAssets(const Level& level, const std::vector<PathUse>& uses, const std::filesystem::path& folder,
                 const AssetSource& source);

/// Loads each file once, synchronously.
Level withAssetsLoaded(const Level& level, const std::filesystem::path& levelFile);

}  // namespace limen::io
