// Small pictures of materials, models and textures.
#pragma once

#include "editor/assets/asset.h"
#include "editor/panels/level_pictures.h"

namespace limen {

class Thumbnails {
 public:
  /// On a ball. Its pictures must have been loaded into it.
  QImage of(Material material, int side);
  /// Null for one that did not load.
  QImage of(const Loaded& asset, int side);

 private:
  QImage draw(Level level, Object subject, int side);

  std::unique_ptr<LevelPictures> pictures_;  // made when it is first needed
  Loaded squares_;
};

}  // namespace limen
