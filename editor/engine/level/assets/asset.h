// Models and images loaded from the files that a level refers to.
#pragma once

#include <filesystem>
#include <set>

#include "editor/engine/level/assets/model.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

using SharedImage = std::shared_ptr<const renderer::Image>;

/// Immutable once loaded. If it has neither a model nor an image, its single error says why.
struct Asset {
  std::shared_ptr<const Model> model;
  SharedImage image;
  /// Phrases that follow the word "which" in a message, such as "does not exist".
  std::vector<std::string> errors;
  bool isMissing = false;
  /// File names of the model's textures that were not found. Each also has an error.
  std::vector<std::string> missingTextures;
  /// Features of the model file that Limen ignores, such as "cameras" or "KHR_materials_sheen".
  std::set<std::string> ignoredFeatures;
  /// Every file that the loader read or looked for. A change to any of them may change the asset.
  std::vector<std::filesystem::path> files;
};

/// Null unless the object is a mesh whose model has loaded.
inline const Model* modelOf(const Object& object) {
  return object.shape() == Shape::mesh && object.file().asset ? object.file().asset->model.get() : nullptr;
}

}  // namespace limen::inline level
