#include "renderer/renderer.h"

#include "renderer/passes/post_process_pass.h"
#include "renderer/passes/view_tree_renderer.h"

namespace limen::renderer {
namespace {

int glNumber(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace

struct Renderer::Parts {
  RenderPasses painters;
  PostProcessPass post;
  std::optional<RenderTarget> target;
  int mostSamples = glNumber(GL_MAX_SAMPLES);
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

tl::expected<std::unique_ptr<Renderer>, std::string> Renderer::create() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return tl::unexpected(std::string("Limen needs OpenGL 3.3, but the graphics driver offers ") +
                          (version ? version : "none") + ".");
  }
  forgetState();
  auto parts = std::make_unique<Parts>();
  RenderPasses& painters = parts->painters;
  const std::string error = painters.shadows.error() + painters.surfaces.error() + painters.windows.error() +
                            painters.overlay.error() + painters.pictures.error() + parts->post.error();
  resetState();
  if (!error.empty()) return tl::unexpected("The graphics driver refused a shader. " + error);
  return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
}

FrameResult Renderer::draw(const Scene& scene, const Frame& frame, unsigned framebuffer) {
  RecursionLimits budget = frame.budget;
  if (!frame.portalViews) budget.maxDepth = 0;
  FrameResult drawn{{}, buildViewTree(scene, frame.camera, frame.size, budget)};
  drawn.stats.views = drawn.plan.opened;
  drawn.stats.deepest = drawn.plan.deepest;

  const glm::ivec2 size = glm::max(frame.size, 1);
  const int samples = frame.mode == Mode::lit ? std::min(settingsOf(frame.quality).samples, parts_->mostSamples) : 0;
  forgetState();
  resetState();
  std::optional<RenderTarget>& target = parts_->target;
  if (!target || target->size() != size || target->samples() != samples) target.emplace(size, samples, true);
  drawn.complete = target->complete();
  RenderTargetPool& pool = parts_->painters.pool;
  if (drawn.complete) {
    RenderTargetRegion sheet{&*target, size, {{}, size}};
    OverdrawStrategy suited = samples > 0 ? OverdrawStrategy::byScissor : OverdrawStrategy::byOrder;
    if (frame.mode == Mode::lit && !isSoftware()) suited = OverdrawStrategy::byDepthPass;
    renderViewTree(parts_->painters, scene, frame, frame.overdrawStrategy.value_or(suited), sheet, drawn);
    const glm::ivec2 shown = frame.stretchedTo.value_or(size);
    const bool hasPost = frame.mode == Mode::lit && (frame.post.bloom > 0 || frame.post.vignette > 0);
    const auto resolved = hasPost || shown != size ? pool.borrow(size, 0, false) : nullptr;
    if (resolved) {
      sheet.copyTo({resolved.get(), size, sheet.part});
      sheet.target = resolved.get();
    }
    if (resolved && hasPost) {
      parts_->post.paint(sheet, frame.post, pool, shown, framebuffer, drawn.stats);
      resetState();
    } else {
      glBindFramebuffer(GL_READ_FRAMEBUFFER, sheet.target->name());
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
      glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, shown.x, shown.y, GL_COLOR_BUFFER_BIT,
                        shown == size ? GL_NEAREST : GL_LINEAR);
    }
  }
  drawn.stats.targetBytes = target->bytes() + pool.bytes();
  pool.tidy();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return drawn;
}

std::string Renderer::device() const { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

bool Renderer::isSoftware() const {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                             [name = device()](const char* part) { return name.find(part) != std::string::npos; });
}

}  // namespace limen::renderer
