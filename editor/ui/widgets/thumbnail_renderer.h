// Renders thumbnails of materials, models, textures and prefabs.
#pragma once

#include "editor/engine/level/assets/asset.h"
#include "editor/ui/widgets/offscreen_renderer.h"

namespace limen::ui {

class ThumbnailRenderer {
 public:
  /// Shows the material on a sphere. Its textures must already be loaded.
  QImage render(Material material, int pixels);
  /// Returns a null image if the asset failed to load.
  QImage render(const SharedAsset& asset, int pixels);
  /// Shows all of a level that has one space, with its rooms cut away.
  QImage render(Level level, int pixels);

 private:
  void prepare();
  QImage renderObject(Level level, Object subject, int pixels);

  std::unique_ptr<OffscreenRenderer> renderer_;  // created on first use
  SharedAsset checkerboard_;
};

}  // namespace limen::ui
