// GPU copies of meshes and images. Each is uploaded on first use, and freed after its original is destroyed.
#pragma once

#include <map>
#include <unordered_map>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

enum TextureUnit {
  kColorUnit,
  kNormalUnit,
  kMetallicRoughnessUnit,
  kEmissionUnit,
  kOcclusionUnit,
  kSunUnit,
  kShadowAtlasUnit,
  kLightDataUnit,
  kLightClustersUnit,
  kAmbientOcclusionUnit,
  kLightmapUnit,
  kDetailTilesUnit,
  kOutlinesUnit,
  kSourceUnit,
  kBloomUnit
};

/// A position in a lightmap atlas as one number, as shaders/indirect_light.glsl unpacks it. It is never 0.
inline int packAtlasPosition(const glm::ivec3& position) {
  return position.x | position.y << 12 | (position.z + 1) << 24;
}

class GpuResourceCache : NonCopyable {
 public:
  ~GpuResourceCache();

  /// Skinned for that time, and for a viewer at a point of its space. Valid until the next call.
  const VertexBuffer& bufferFor(const Instance& instance, double seconds, const std::optional<glm::dvec3>& viewer);
  /// Colour and emission textures are sRGB, the others linear. A texture without an image binds a neutral default.
  void bind(TextureUnit unit, const Texture& texture, const QualitySettings& quality);
  /// Binds the atlas to kLightmapUnit, and the index of its detail tiles to kDetailTilesUnit.
  void bind(const std::shared_ptr<const LightmapAtlas>& atlas);

  /// Call it after each frame. It also unbinds the samplers.
  void collectGarbage();

 private:
  struct MeshSlot {
    std::weak_ptr<const Mesh> original;
    std::unique_ptr<VertexBuffer> buffer;
    std::vector<glm::dmat4> skinnedJoints;
  };
  struct ImageSlot {
    std::weak_ptr<const Image> original;
    std::unique_ptr<GlTexture> texture;
  };
  struct AtlasSlot {
    std::weak_ptr<const LightmapAtlas> original;
    GlTexture light;
    GlTexture detailTiles;
  };

  GLuint samplerFor(const Texture& texture, const QualitySettings& quality);

  std::unordered_map<const Mesh*, MeshSlot> meshes_;
  std::unordered_map<const Mesh*, MeshSlot> skinned_;
  std::map<std::pair<const Image*, bool>, ImageSlot> images_;
  std::map<const LightmapAtlas*, AtlasSlot> atlases_;
  std::map<std::tuple<Wrap, Wrap, bool, const QualitySettings*>, GLuint> samplers_;
  std::size_t uploadsSinceSweep_ = 0;
  // The defaults are 2 × 2, so that they have mip levels like other textures and use the same code path in the driver.
  std::shared_ptr<const Image> white_ = std::make_shared<const Image>(Image{{2, 2}, {4, glm::u8vec4(0xff)}});
  std::shared_ptr<const Image> flatNormal_ =
      std::make_shared<const Image>(Image{{2, 2}, {4, glm::u8vec4(0x80, 0x80, 0xff, 0xff)}});
};

}  // namespace limen::renderer
