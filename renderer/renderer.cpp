#include "renderer/renderer.h"

#include "renderer/passes/post_process_pass.h"
#include "renderer/passes/view_tree_renderer.h"

namespace limen::renderer {
namespace {

std::string takeShaderError() {
  const std::string logs = ShaderProgram::takeErrors();
  return logs.empty() ? logs : "The graphics driver refused a shader. " + logs;
}

}  // namespace

struct Renderer::Impl {
  RenderPasses passes;
  PostProcessPass post;
  std::optional<RenderTarget> target;
  GLint maxSamples = 0;
  std::string device = glDeviceName();
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::~Renderer() = default;

tl::expected<std::unique_ptr<Renderer>, std::string> Renderer::create() {
  if (const auto initialized = initializeGl(); !initialized) return tl::unexpected(initialized.error());
  invalidateStateCache();
  auto impl = std::make_unique<Impl>();
  glGetIntegerv(GL_MAX_SAMPLES, &impl->maxSamples);
  resetState();
  if (const std::string error = takeShaderError(); !error.empty()) return tl::unexpected(error);
  return std::unique_ptr<Renderer>(new Renderer(std::move(impl)));
}

int Renderer::compileNextShader(const Scene& scene, const Frame& frame) {
  invalidateStateCache();
  return impl_->passes.surfaces.compileNext(scene, frame);
}

FrameResult Renderer::draw(const Scene& scene, const Frame& frame, unsigned framebuffer) {
  PassTimer& timer = impl_->passes.timer;
  if (frame.timesPasses) timer.beginFrame(isSoftware());
  timer.enter(RenderPass::culling);
  RecursionLimits limits = frame.limits;
  if (!frame.portalViews) limits.maxDepth = 0;
  limits.fadesCopies = frame.mode == Mode::lit;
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
    timer.enter(RenderPass::resolve);
    const glm::ivec2 outputSize = frame.outputSize.value_or(size);
    const bool hasPost = frame.mode == Mode::lit && (frame.post.bloom > 0 || frame.post.vignette > 0);
    const bool needsTexture = hasPost || outputSize != size || (samples > 0 && !glFeatures().resolvesToAnyTarget);
    const auto resolved = needsTexture ? pool.acquire(size, 0, false) : nullptr;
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
  result.passTimes = timer.endFrame();
  result.shaderError = takeShaderError();
  pool.collectGarbage();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return result;
}

std::string Renderer::device() const { return impl_->device; }

bool Renderer::isSoftware() const {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                             [name = device()](const char* part) { return name.find(part) != std::string::npos; });
}

}  // namespace limen::renderer
