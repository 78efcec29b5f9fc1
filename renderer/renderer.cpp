#include "renderer/renderer.h"

#include "renderer/passes/post_process_pass.h"
#include "renderer/passes/view_tree_renderer.h"

namespace limen::renderer {

struct Renderer::Impl {
  RenderPasses passes;
  PostProcessPass post;
  std::optional<RenderTarget> target;
  GLint maxSamples = 0;
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::~Renderer() = default;

tl::expected<std::unique_ptr<Renderer>, std::string> Renderer::create() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return tl::unexpected(std::string("Limen needs OpenGL 3.3, but the graphics driver offers ") +
                          (version ? version : "none") + ".");
  }
  invalidateStateCache();
  auto impl = std::make_unique<Impl>();
  glGetIntegerv(GL_MAX_SAMPLES, &impl->maxSamples);
  RenderPasses& passes = impl->passes;
  const std::string error = passes.shadows.error() + passes.surfaces.error() + passes.portalSurfaces.error() +
                            passes.overlay.error() + passes.portalTextures.error() + impl->post.error();
  resetState();
  if (!error.empty()) return tl::unexpected("The graphics driver refused a shader. " + error);
  return std::unique_ptr<Renderer>(new Renderer(std::move(impl)));
}

FrameResult Renderer::draw(const Scene& scene, const Frame& frame, unsigned framebuffer) {
  RecursionLimits limits = frame.limits;
  if (!frame.portalViews) limits.maxDepth = 0;
  FrameResult result{{}, buildViewTree(scene, frame.camera, frame.size, limits)};
  result.stats.views = result.viewTree.opened;
  result.stats.deepest = result.viewTree.deepest;

  const glm::ivec2 size = glm::max(frame.size, 1);
  const int samples = frame.mode == Mode::lit ? std::min(settingsOf(frame.quality).samples, impl_->maxSamples) : 0;
  invalidateStateCache();
  resetState();
  std::optional<RenderTarget>& target = impl_->target;
  if (!target || target->size() != size || target->samples() != samples) target.emplace(size, samples, true);
  result.complete = target->isComplete();
  RenderTargetPool& pool = impl_->passes.pool;
  if (result.complete) {
    RenderTargetRegion output{&*target, size, {{}, size}};
    OverdrawStrategy preferred = samples > 0 ? OverdrawStrategy::byScissor : OverdrawStrategy::byOrder;
    if (frame.mode == Mode::lit && !isSoftware()) preferred = OverdrawStrategy::byDepthPass;
    renderViewTree(impl_->passes, scene, frame, frame.overdrawStrategy.value_or(preferred), output, result);
    const glm::ivec2 outputSize = frame.outputSize.value_or(size);
    const bool hasPost = frame.mode == Mode::lit && (frame.post.bloom > 0 || frame.post.vignette > 0);
    const auto resolved = hasPost || outputSize != size ? pool.acquire(size, 0, false) : nullptr;
    if (resolved) {
      output.copyTo({resolved.get(), size, output.rect});
      output.target = resolved.get();
    }
    if (resolved && hasPost) {
      impl_->post.draw(output, frame.post, pool, outputSize, framebuffer, result.stats);
      resetState();
    } else {
      glBindFramebuffer(GL_READ_FRAMEBUFFER, output.target->id());
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
      glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, outputSize.x, outputSize.y, GL_COLOR_BUFFER_BIT,
                        outputSize == size ? GL_NEAREST : GL_LINEAR);
    }
  }
  result.stats.targetBytes = target->bytes() + pool.bytes();
  pool.collectGarbage();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return result;
}

std::string Renderer::device() const { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

bool Renderer::isSoftware() const {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                             [name = device()](const char* part) { return name.find(part) != std::string::npos; });
}

}  // namespace limen::renderer
