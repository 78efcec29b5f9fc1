#include "renderer/passes/ambient_occlusion_pass.h"

#include "renderer/gl/gpu_resource_cache.h"

namespace limen::renderer {

std::shared_ptr<const RenderTarget> AmbientOcclusionPass::draw(const RenderTargetRegion& distances,
                                                               const ViewCamera& camera, RenderTargetPool& pool,
                                                               FrameStats& stats) const {
  const glm::ivec2& size = distances.scaledSize;
  auto first = pool.acquire(size, 0, false);
  const auto second = pool.acquire(size, 0, false);
  if (!first || !second) return nullptr;
  distances.copyTo({first.get(), size, distances.rect});
  const auto run = [&](const ShaderProgram& program, const RenderTarget& from, const RenderTarget& to) {
    RenderTargetRegion{&to, size, distances.rect}.bind();
    from.texture().bind(kSourceUnit);
    program.set("sourceImage", int{kSourceUnit});
    program.set("lastPixel", size - 1);
    quad_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  };
  sampling_.use();
  sampling_.set("halfExtent", glm::vec2(camera.halfExtent()));
  run(sampling_, *first, *second);
  blur_.use();
  run(blur_, *second, *first);
  return first;
}

}  // namespace limen::renderer
