// A level and its loaded assets as one binary file, which the web runtime reads without YAML or model importers. The
// format is private: an archive is only ever read by the player that was built with its writer.
#pragma once

#include <functional>
#include <string_view>

#include "editor/engine/level/level.h"
#include "editor/engine/scene/bake.h"
#include "renderer/core/scene.h"

namespace limen::io {

/// Returns a PNG or JPEG file.
using ImageEncoder = std::function<std::string(const renderer::Image&)>;

/// Stores every property in the property tables. It leaves out what is the designer's own: comments, custom
/// properties, unknown keys, and the folders of assets.
std::string writeLevelArchive(const Level& level, const ImageEncoder& encodeImage, const scene::SharedBake& bake = {});
struct LevelArchive {
  Level level;
  scene::SharedBake bake;
};
LevelArchive readLevelArchive(std::string_view bytes);

}  // namespace limen::io
