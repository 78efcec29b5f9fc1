// Portals' outlines as pictures of how far outside them a point is, for bounding the light that passes them.
#pragma once

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/planning/light_assignment.h"

namespace limen::renderer {

class PortalOutlineTextures {
 public:
  PortalOutlineTextures();

  /// Its layer in the array texture at kOutlinesUnit. Outlines that differ only in size share one.
  int layerOf(const std::vector<glm::dvec2>& outline);
  void bind() const { texture_.bind(kOutlinesUnit, GL_TEXTURE_2D_ARRAY); }

  /// From its middle to an outline's bounds, as a share of a layer's side.
  static double half();
  /// From the space to a place in its layer, and to metres in front of it.
  static glm::dmat4 frameOf(const LightPortal& gate);

 private:
  struct Layer {
    std::vector<glm::dvec2> outline;  // within ±1
    std::uint64_t lastUse = 0;
  };

  GlTexture texture_;
  std::array<Layer, 32> layers_;
  std::uint64_t uses_ = 0;
};

}  // namespace limen::renderer
