// Models and pictures, loaded from the files that a level names.
#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "editor/engine/level/assets/model.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

using SharedImage = std::shared_ptr<const renderer::Image>;

/// Never changed once loaded. With neither a model nor an image, its one fault says why.
struct Asset {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const renderer::Image> image;
  /// Each goes on from "which": "does not exist".
  std::vector<std::string> faults;
  bool isMissing = false;
  /// The file names of the textures that its model names and that were not found. Each is a fault too.
  std::vector<std::string> missingTextures;
  /// What its model's file uses and Limen leaves out, such as "cameras" or "KHR_materials_sheen".
  std::set<std::string> omissions;
  /// All that loading read or looked for. When one of them changes, so may the asset.
  std::vector<std::filesystem::path> files;
};

/// Null unless it is a mesh whose model has loaded.
inline const Model* modelOf(const Object& object) {
  return object.shape == Shape::mesh && object.file.asset ? object.file.asset->model.get() : nullptr;
}

}  // namespace limen::inline level
