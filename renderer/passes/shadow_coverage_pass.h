// Finds out whether any light reaches a shadow map. WebGL cannot wait for an occlusion query, so the map is
// reduced to a few pixels, which are read back.
#pragma once

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

class ShadowCoveragePass {
 public:
  /// Whether a texel of the square map is at the far plane. Its size must be a multiple of 32. Stalls until the GPU
  /// has finished, and changes the framebuffer, the viewport and the scissor.
  bool isAnyTexelLit(const DepthMap& map, FrameStats& stats) const;

 private:
  static constexpr int kTargetSize = 32;

  ShaderProgram program_{{"screen_polygon.vert"}, {"shadow_coverage.frag"}};
  RenderTarget target_{glm::ivec2(kTargetSize), 0, false};
  UnitQuad quad_;
};

}  // namespace limen::renderer
