// Lends framebuffers, and keeps them for a few frames after their last use.
#pragma once

#include <list>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

class RenderTargetPool {
 public:
  /// It goes back when the last copy of the pointer goes. It may be a little larger than was asked for, and is null
  /// where there is no room. Another framebuffer may be bound afterwards.
  std::shared_ptr<const RenderTarget> borrow(const glm::ivec2& size, int samples, bool withDepthAndStencil);

  /// Call it after each frame.
  void tidy();
  std::int64_t bytes() const;

 private:
  struct Kept {
    std::shared_ptr<const RenderTarget> target;
    int framesIdle = 0;
  };
  std::list<Kept> kept_;
};

}  // namespace limen::renderer
