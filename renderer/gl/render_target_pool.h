// A pool of render targets. Each is kept for a few frames after its last use.
#pragma once

#include <list>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

class RenderTargetPool {
 public:
  /// The target is released with the last copy of the pointer. It may be slightly larger than requested, and is null if
  /// memory runs out. This may change the framebuffer binding.
  std::shared_ptr<const RenderTarget> acquire(const glm::ivec2& size, int samples, bool hasDepth);

  /// Call it after each frame.
  void collectGarbage();
  std::int64_t bytes() const;

 private:
  struct Slot {
    std::shared_ptr<const RenderTarget> target;
    int idleFrames = 0;
  };
  std::list<Slot> slots_;
};

}  // namespace limen::renderer
