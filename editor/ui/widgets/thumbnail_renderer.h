// Small pictures of materials, models and textures.
#pragma once

#include "editor/engine/level/assets/asset.h"
#include "editor/ui/widgets/offscreen_renderer.h"

namespace limen::ui {

class ThumbnailRenderer {
 public:
  /// On a ball. Its pictures must have been loaded into it.
  QImage of(Material material, int side);
  /// Null for one that did not load.
  QImage of(const SharedAsset& asset, int side);

 private:
  QImage draw(Level level, Object subject, int side);

  std::unique_ptr<OffscreenRenderer> pictures_;  // made when it is first needed
  SharedAsset squares_;
};

}  // namespace limen::ui
