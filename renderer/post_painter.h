// Lays bloom and a vignette over a finished picture.
#pragma once

#include "renderer/sheet.h"
#include "renderer/target_pool.h"

namespace limen::render {

class PostPainter {
 public:
  PostPainter();

  std::string error() const { return glow_.error() + finish_.error(); }

  /// Expects GL's switches at their defaults.
  void paint(const Sheet& picture, const Post& post, TargetPool& pool, const glm::ivec2& size, GLuint framebuffer,
             Stats& stats) const;

 private:
  Program glow_{{"window.vert"}, {"picture.glsl", "glow.frag"}};
  Program finish_{{"window.vert"}, {"picture.glsl", "finish.frag"}};
  Vertices square_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
};

}  // namespace limen::render
