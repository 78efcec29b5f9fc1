#include "renderer/passes/post_process_pass.h"

#include "renderer/gl/gpu_resource_cache.h"

namespace limen::renderer {
namespace {

/// Bloom is blurred at this fixed height in pixels, so that it looks the same at any resolution.
constexpr int kBloomHeight = 180;
constexpr float kBloomThreshold = 0.7;
/// The step between taps in each blur pass, in those pixels.
constexpr std::array<glm::vec2, 5> kBloomStrides{{{0.11, 0.11}, {0.7, 0}, {0, 0.7}, {2.2, 0}, {0, 2.2}}};

}  // namespace

void PostProcessPass::draw(const RenderTargetRegion& source, const PostEffects& post, RenderTargetPool& pool,
                           const glm::ivec2& size, GLuint framebuffer, FrameStats& stats) const {
  const glm::ivec2 bloomSize(std::clamp(kBloomHeight * size.x / size.y, 1, 8 * kBloomHeight), kBloomHeight);
  std::array<std::shared_ptr<const RenderTarget>, 2> targets;
  if (post.bloom > 0) targets = {pool.acquire(bloomSize, 0, false), pool.acquire(bloomSize, 0, false)};
  const bool hasBloom = targets[0] && targets[1];
  RenderTargetRegion bloom = source;
  for (std::size_t pass = 0; hasBloom && pass < kBloomStrides.size(); ++pass) {
    blur_.use();
    bloom.bindAsSource(blur_, kSourceUnit);
    bloom = {targets[pass % 2].get(), bloomSize, {{}, bloomSize}};
    bloom.bind();
    blur_.set("stride", kBloomStrides[pass] * 2.0F / glm::vec2(bloomSize));
    blur_.set("threshold", pass == 0 ? kBloomThreshold : 0);
    quad_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.x, size.y);
  composite_.use();
  source.bindAsSource(composite_, kSourceUnit);
  bloom.target->texture().bind(kBloomUnit);
  composite_.set("bloomImage", int{kBloomUnit});
  composite_.set("bloomScale", glm::vec2(bloom.scaledSize) / glm::vec2(bloom.target->size()));
  composite_.set("amounts", glm::vec2(hasBloom ? post.bloom : 0, post.vignette));
  quad_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
}

}  // namespace limen::renderer
