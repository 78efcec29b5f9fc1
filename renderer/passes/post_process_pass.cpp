#include "renderer/passes/post_process_pass.h"

#include "renderer/gl/gpu_resource_cache.h"

namespace limen::renderer {
namespace {

/// Bloom is blurred on a picture this many pixels high, so that it looks the same at any size.
constexpr int kGlowHeight = 180;
constexpr float kGlowThreshold = 0.7;
/// For each pass, the way from one tap to the next, in those pixels.
constexpr std::array<glm::vec2, 5> kGlowStrides{{{0.11, 0.11}, {0.7, 0}, {0, 0.7}, {2.2, 0}, {0, 2.2}}};

}  // namespace

PostProcessPass::PostProcessPass() {
  constexpr std::array<glm::vec3, 4> kCorners{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
  square_.fill(std::as_bytes(std::span(kCorners)), GL_STATIC_DRAW);
}

void PostProcessPass::paint(const RenderTargetRegion& picture, const PostEffects& post, RenderTargetPool& pool,
                            const glm::ivec2& size, GLuint framebuffer, FrameStats& stats) const {
  const glm::ivec2 small(std::clamp(kGlowHeight * size.x / size.y, 1, 8 * kGlowHeight), kGlowHeight);
  std::array<std::shared_ptr<const RenderTarget>, 2> targets;
  if (post.bloom > 0) targets = {pool.borrow(small, 0, false), pool.borrow(small, 0, false)};
  const bool blooms = targets[0] && targets[1];
  RenderTargetRegion glow = picture;
  for (std::size_t pass = 0; blooms && pass < kGlowStrides.size(); ++pass) {
    glow_.use();
    glow.offer(glow_, kPictureUnit);
    glow = {targets[pass % 2].get(), small, {{}, small}};
    glow.bind();
    glow_.set("stride", kGlowStrides[pass] * 2.0F / glm::vec2(small));
    glow_.set("threshold", pass == 0 ? kGlowThreshold : 0);
    square_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.x, size.y);
  finish_.use();
  picture.offer(finish_, kPictureUnit);
  glow.target->texture().bind(kGlowUnit);
  finish_.set("glow", int{kGlowUnit});
  finish_.set("toGlow", glm::vec2(glow.whole) / glm::vec2(glow.target->size()));
  finish_.set("amounts", glm::vec2(blooms ? post.bloom : 0, post.vignette));
  square_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
}

}  // namespace limen::renderer
