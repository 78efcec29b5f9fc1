// A render target that holds a rectangle of the frame, possibly at a lower resolution.
#pragma once

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

struct RenderTargetRegion {
  const RenderTarget* target = nullptr;
  glm::ivec2 scaledSize{0};  ///< the size of the whole frame at this resolution
  Rect rect;                 ///< within the scaled frame; stored at the target's origin

  /// The pixels of the scaled frame that a polygon touches.
  static Rect boundingRect(const ScreenPolygon& polygon, const glm::ivec2& frameSize, const glm::ivec2& scaledSize) {
    const auto [min, max] = boundsOf(polygon);
    const glm::dvec2 scale = glm::dvec2(scaledSize) / glm::dvec2(frameSize);
    const glm::ivec2 from(glm::floor(min * scale));
    const glm::ivec2 to(glm::ceil(max * scale));
    return {{from.x, scaledSize.y - to.y}, to - from};
  }

  /// A rectangle at least a pixel inside the polygon. Its size may be negative.
  static Rect innerRect(const ScreenPolygon& polygon, const glm::ivec2& frameSize, const glm::ivec2& scaledSize) {
    const auto [min, max] = inscribedRect(polygon);
    const glm::dvec2 scale = glm::dvec2(scaledSize) / glm::dvec2(frameSize);
    const glm::ivec2 from(glm::ceil(min * scale) + 1.0);
    const glm::ivec2 to(glm::floor(max * scale) - 1.0);
    return {{from.x, scaledSize.y - to.y}, to - from};
  }

  void bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, target->id());
    glViewport(-rect.origin.x, -rect.origin.y, scaledSize.x, scaledSize.y);
  }

  /// Blits into another region, whose rectangle must lie inside this one's, and leaves that target bound. With MSAA
  /// they must have the same origin: WebGL cannot resolve to another position.
  void copyTo(const RenderTargetRegion& other) const {
    const glm::ivec2 from = other.rect.origin - rect.origin;
    const glm::ivec2& size = other.rect.size;
    setScissor({{}, size});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.target->id());
    glBlitFramebuffer(from.x, from.y, from.x + size.x, from.y + size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  }

  /// Binds its texture, and sets the uniforms of shaders/source_image.glsl.
  void bindAsSource(const ShaderProgram& program, int unit) const {
    const glm::vec2 size(target->size());
    const glm::vec2 halfSize = glm::vec2(scaledSize) / 2.0F;
    target->texture().bind(unit);
    program.set("sourceImage", unit);
    program.set("sourceTransform", glm::vec4(halfSize / size, (halfSize - glm::vec2(rect.origin)) / size));
    program.set("sourceBounds", glm::vec4(0.5F / size, (glm::vec2(rect.size) - 0.5F) / size));
  }
};

}  // namespace limen::renderer
