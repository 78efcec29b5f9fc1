// Applies bloom and a vignette to a finished frame.
#pragma once

#include "renderer/gl/render_target_pool.h"
#include "renderer/gl/render_target_region.h"

namespace limen::renderer {

class PostProcessPass {
 public:
  /// Expects default GL state.
  void draw(const RenderTargetRegion& source, const PostEffects& post, RenderTargetPool& pool, const glm::ivec2& size,
            GLuint framebuffer, FrameStats& stats) const;

 private:
  ShaderProgram blur_{{"screen_polygon.vert"}, {"source_image.glsl", "bloom_blur.frag"}};
  ShaderProgram composite_{{"screen_polygon.vert"}, {"source_image.glsl", "post_composite.frag"}};
  UnitQuad quad_;
};

}  // namespace limen::renderer
