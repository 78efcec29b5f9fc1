// Converts Assimp's materials to the renderer's.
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

  SourceMaterial read(const aiMaterial& material, bool hasVertexColors);

 private:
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
  void recordOmissions(const aiMaterial& material);

  const aiScene& scene_;
  TextureFinder& textures_;
  Asset& asset_;
  bool isStlOrPly_ = false;  // these formats have no materials, so Assimp makes up a white one
  MtlTextures mtlTextures_;
};

}  // namespace limen::io
