// An LRU cache of portal outlines as signed distance fields, which shape soft edges and rims.
#pragma once

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/planning/screen_polygon.h"

namespace limen::renderer {

class PortalOutlineTextures {
 public:
  PortalOutlineTextures();

  /// Its layer in the array texture at kOutlinesUnit. Outlines that differ only in size share one.
  int layerOf(const std::vector<glm::dvec2>& outline);
  void bind() const { texture_.bind(kOutlinesUnit, GL_TEXTURE_2D_ARRAY); }

  /// From the centre to an outline's bounds.
  static double halfSizeInUv();

 private:
  struct Layer {
    std::vector<glm::dvec2> outline;  // normalised to ±1
    std::uint64_t lastUse = 0;
  };

  GlTexture texture_;
  std::array<Layer, 32> layers_;
  std::uint64_t useCounter_ = 0;
};

}  // namespace limen::renderer
