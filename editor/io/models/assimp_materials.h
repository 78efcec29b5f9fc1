// Turns the materials that Assimp has read into the renderer's.
#pragma once

#include <assimp/material.h>

#include "editor/io/models/model_source.h"
#include "editor/io/models/mtl_file.h"
#include "editor/io/models/texture_finder.h"

struct aiScene;

namespace limen::io {

class AssimpMaterials {
 public:
  /// `libraries` are the `.mtl` files of an OBJ model.
  AssimpMaterials(const aiScene& scene, const std::filesystem::path& file,
                  const std::vector<std::filesystem::path>& libraries, TextureFinder& textures, Asset& asset);

  /// `isPainted` says that its meshes have vertex colours.
  SourceMaterial read(const aiMaterial& material, bool isPainted);

 private:
  /// Where a material keeps one kind of texture.
  struct TextureSlot {
    std::vector<aiTextureType> types;
    std::vector<std::string> mtlKeywords;
  };
  struct TextureUse {
    std::string name;  ///< empty where the material has none
    UvChannel channel;
    std::array<renderer::Wrap, 2> wrap{};
  };

  TextureUse find(const aiMaterial& material, const TextureSlot& slot) const;
  SharedImage load(const TextureUse& use);
  void noteOmissions(const aiMaterial& material);

  const aiScene& scene_;
  TextureFinder& textures_;
  Asset& asset_;
  bool isOfBareFormat_;  // that has no materials, and for which Assimp makes up a white one
  MtlTextures mtlTextures_;
};

}  // namespace limen::io
