// A framebuffer that holds a part of the frame, perhaps at a lower resolution.
#pragma once

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

struct RenderTargetRegion {
  const RenderTarget* target = nullptr;
  glm::ivec2 whole{0};  ///< the size that all of the frame would have on it
  Rect part;            ///< of that whole; it lies at the target's own corner

  /// The pixels of the whole that a window touches. `size` is the frame's.
  static Rect rectOf(const ScreenPolygon& window, const glm::ivec2& size, const glm::ivec2& whole) {
    const auto [low, high] = boundsOf(window);
    const glm::dvec2 scale = glm::dvec2(whole) / glm::dvec2(size);
    const glm::ivec2 from(glm::floor(low * scale));
    const glm::ivec2 to(glm::ceil(high * scale));
    return {{from.x, whole.y - to.y}, to - from};
  }

  /// Pixels of the whole that lie a pixel or more inside a window. Its size may be negative.
  static Rect rectWithin(const ScreenPolygon& window, const glm::ivec2& size, const glm::ivec2& whole) {
    const auto [low, high] = boundsWithin(window);
    const glm::dvec2 scale = glm::dvec2(whole) / glm::dvec2(size);
    const glm::ivec2 from(glm::ceil(low * scale) + 1.0);
    const glm::ivec2 to(glm::floor(high * scale) - 1.0);
    return {{from.x, whole.y - to.y}, to - from};
  }

  void bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, target->name());
    glViewport(-part.corner.x, -part.corner.y, whole.x, whole.y);
  }

  /// Fills another sheet's part, which must lie in this one's, and leaves that one's target bound.
  void copyTo(const RenderTargetRegion& other) const {
    const glm::ivec2 from = other.part.corner - part.corner;
    const glm::ivec2& size = other.part.size;
    scissor({{}, size});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.target->name());
    glBlitFramebuffer(from.x, from.y, from.x + size.x, from.y + size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  }

  /// Binds its target's texture, and sets the uniforms of shaders/picture.glsl.
  void offer(const ShaderProgram& program, int unit) const {
    const glm::vec2 size(target->size());
    const glm::vec2 half = glm::vec2(whole) / 2.0F;
    target->texture().bind(unit);
    program.set("picture", unit);
    program.set("toPicture", glm::vec4(half / size, (half - glm::vec2(part.corner)) / size));
    program.set("pictureBounds", glm::vec4(0.5F / size, (glm::vec2(part.size) - 0.5F) / size));
  }
};

}  // namespace limen::renderer
