// Bakes a level's indirect light, on every core.
#pragma once

#include <stop_token>

#include "editor/engine/scene/bake.h"

namespace limen::bake {

struct BakeOptions {
  /// What the edits since then have not affected is kept from it. May be null.
  scene::SharedBake previous;
  std::stop_token stop;
  /// Takes the fraction done. It is called on any thread, but on one at a time.
  std::function<void(double)> onProgress;
  /// Takes a noisier bake of the whole level, a few times on the way.
  std::function<void(scene::SharedBake)> onPreview;
  int threads = 0;  ///< 0 for one per core
};

struct BakeResult {
  scene::SharedBake bake;
  std::size_t bakedObjects = 0;  ///< the others were kept
  std::int64_t paths = 0;
};

/// The level's assets must be loaded. The result does not depend on the number of threads.
Result<BakeResult> bakeLevel(const Level& level, const BakeOptions& options = {});

/// "Baked 3 of 20 objects."
std::string describe(const BakeResult& result);

}  // namespace limen::bake
