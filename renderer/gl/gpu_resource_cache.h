// The GPU's copies of meshes and pictures. Each is made when it is first drawn, and goes when its original has gone.
#pragma once

#include <map>
#include <unordered_map>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

/// The texture units, by what is bound to them.
enum TextureUnit {
  kColorUnit,
  kNormalUnit,
  kFinishUnit,
  kEmissionUnit,
  kOcclusionUnit,
  kOutlinesUnit,
  kSunUnit,
  kBeamUnit,
  kPictureUnit,
  kGlowUnit
};

class GpuResourceCache : NonCopyable {
 public:
  ~GpuResourceCache();

  const VertexBuffer& of(const std::shared_ptr<const Mesh>& mesh);
  /// As it acts at that moment, for a viewer at a point of its space. It lasts until the next call.
  const VertexBuffer& of(const Instance& instance, double seconds, const std::optional<glm::dvec3>& viewer);
  /// Colours are read as sRGB, and the other units' pictures as they are. No picture is one that changes nothing.
  void bind(TextureUnit unit, const Texture& texture, const QualitySettings& effort);
  /// Call it after each frame. It unbinds its samplers, and now and then frees what is no longer needed.
  void tidy();

 private:
  template <class Original, class Made>
  struct Copy {
    std::weak_ptr<const Original> original;
    std::unique_ptr<Made> made;
  };
  GLuint samplerFor(const Texture& texture, const QualitySettings& effort);
  struct Posed {
    std::unique_ptr<VertexBuffer> vertices;
    std::vector<glm::dmat4> joints;
  };

  std::unordered_map<const Mesh*, Copy<Mesh, VertexBuffer>> meshes_;
  std::unordered_map<const Mesh*, Copy<Mesh, Posed>> posed_;
  std::map<std::pair<const Image*, bool>, Copy<Image, GlTexture>> images_;
  std::map<std::tuple<Wrap, Wrap, bool, const QualitySettings*>, GLuint> samplers_;
  std::size_t madeSinceTidy_ = 0;
  // Of two pixels a side, so that they have smaller copies as other pictures do, and need no other code of the driver.
  std::shared_ptr<const Image> white_ = std::make_shared<const Image>(Image{{2, 2}, {4, glm::u8vec4(0xff)}});
  std::shared_ptr<const Image> smooth_ =
      std::make_shared<const Image>(Image{{2, 2}, {4, glm::u8vec4(0x80, 0x80, 0xff, 0xff)}});
};

}  // namespace limen::renderer
