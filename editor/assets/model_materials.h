// Turns the materials of a model's file into the renderer's, and finds their pictures.
#pragma once

#include <assimp/material.h>

#include <map>

#include "editor/assets/asset.h"
#include "editor/assets/images.h"

struct aiScene;

namespace limen {

struct ModelMaterial {
  render::Material look;
  unsigned uvSet = 0;
  glm::mat3 uvMatrix{1};  ///< from Assimp's, whose V runs up the picture
  bool hasLinearColors = false;
};

class ModelMaterials {
 public:
  /// The asset is told of the pictures that were looked for, and of those that failed.
  ModelMaterials(const aiScene& scene, std::filesystem::path file, Asset& asset);

  /// `isPainted` says that its meshes have vertex colours.
  ModelMaterial read(const aiMaterial& material, bool isPainted);

 private:
  render::Texture textureOf(const aiMaterial& material, std::initializer_list<aiTextureType> types);
  Result<SharedImage> find(std::string name);

  const aiScene& scene_;
  std::filesystem::path file_;
  Asset& asset_;
  bool isGltf_;
  bool isOfBareFormat_;  // that has no materials, and for which Assimp makes up a white one
  std::map<std::string, SharedImage> images_;
};

}  // namespace limen
