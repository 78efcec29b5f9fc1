// The only platform-specific part of the renderer: a surfaceless EGL context.
#include "renderer/headless_renderer.h"

#include <epoxy/egl.h>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {
namespace {

/// The display is never terminated, because EGL shares it across the process.
class EglContext : NonCopyable {
 public:
  EglContext() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) return;
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return;
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  }

  ~EglContext() {
    if (context_ == EGL_NO_CONTEXT) return;
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  bool makeCurrent() const {
    return context_ != EGL_NO_CONTEXT && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

struct HeadlessRenderer::Impl {
  EglContext context;
  std::unique_ptr<Renderer> renderer;
  std::optional<RenderTarget> target;
};

HeadlessRenderer::HeadlessRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
HeadlessRenderer::~HeadlessRenderer() { impl_->context.makeCurrent(); }

tl::expected<std::unique_ptr<HeadlessRenderer>, std::string> HeadlessRenderer::create() {
  auto impl = std::make_unique<Impl>();
  if (!impl->context.makeCurrent()) {
    return tl::unexpected<std::string>(
        "Limen needs OpenGL 3.3 through surfaceless EGL, which no graphics driver here offers.");
  }
  auto renderer = Renderer::create();
  if (!renderer) return tl::unexpected(renderer.error());
  impl->renderer = std::move(*renderer);
  return std::unique_ptr<HeadlessRenderer>(new HeadlessRenderer(std::move(impl)));
}

tl::expected<FrameResult, std::string> HeadlessRenderer::draw(const Scene& scene, const Frame& frame) {
  impl_->context.makeCurrent();
  invalidateStateCache();
  std::optional<RenderTarget>& target = impl_->target;
  const glm::ivec2 size = frame.outputSize.value_or(frame.size);
  if (!target || target->size() != size) target.emplace(size, 0, false);
  FrameResult result;
  if (target->isComplete()) result = impl_->renderer->draw(scene, frame, target->id());
  if (!result.complete) {
    return tl::unexpected("The graphics device has no room for an image of " + std::to_string(frame.size.x) + "x" +
                          std::to_string(frame.size.y) + " pixels.");
  }
  glFinish();
  return result;
}

RgbImage HeadlessRenderer::readImage() const {
  if (!impl_->target || !impl_->target->isComplete()) return {};
  impl_->context.makeCurrent();
  const glm::ivec2 size = impl_->target->size();
  RgbImage image{size, std::vector<Rgb>(static_cast<std::size_t>(size.x) * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, impl_->target->id());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());
  const auto row = [&](std::ptrdiff_t y) { return image.pixels.begin() + y * size.x; };
  for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
  return image;
}

std::string HeadlessRenderer::device() const {
  impl_->context.makeCurrent();
  return impl_->renderer->device();
}

}  // namespace limen::renderer
