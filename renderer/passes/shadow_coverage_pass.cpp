#include "renderer/passes/shadow_coverage_pass.h"

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/gl/mesh_program.h"

namespace limen::renderer {

bool ShadowCoveragePass::isAnyTexelLit(const DepthMap& map, FrameStats& stats) const {
  glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
  glViewport(0, 0, kTargetSize, kTargetSize);
  setScissor({{}, target_.size()});
  setEnabled(GL_CULL_FACE, false);
  disableClipPlanes();
  program_.use();
  map.bind(kShadowAtlasUnit);
  program_.set("shadowMap", int{kShadowAtlasUnit});
  program_.set("blockSize", map.size().x / kTargetSize);
  quad_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  setClipDistance(0, true);
  std::array<glm::u8vec4, std::size_t{kTargetSize} * kTargetSize> pixels;
  glReadPixels(0, 0, kTargetSize, kTargetSize, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return std::ranges::any_of(pixels, [](const glm::u8vec4& pixel) { return pixel.r > 0; });
}

}  // namespace limen::renderer
