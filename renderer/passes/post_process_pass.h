// Lays bloom and a vignette over a finished picture.
#pragma once

#include "renderer/gl/render_target_pool.h"
#include "renderer/gl/render_target_region.h"

namespace limen::renderer {

class PostProcessPass {
 public:
  PostProcessPass();

  std::string error() const { return glow_.error() + finish_.error(); }

  /// Expects GL's switches at their defaults.
  void paint(const RenderTargetRegion& picture, const PostEffects& post, RenderTargetPool& pool, const glm::ivec2& size,
             GLuint framebuffer, FrameStats& stats) const;

 private:
  ShaderProgram glow_{{"window.vert"}, {"picture.glsl", "glow.frag"}};
  ShaderProgram finish_{{"window.vert"}, {"picture.glsl", "finish.frag"}};
  VertexBuffer square_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
};

}  // namespace limen::renderer
