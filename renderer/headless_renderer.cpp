// The only part of the renderer that is particular to a platform: a surfaceless EGL context.
#include "renderer/headless_renderer.h"

#include <epoxy/egl.h>

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {
namespace {

/// The display is never terminated: EGL hands the same one to everybody in the process.
class EglContext : NonCopyable {
 public:
  EglContext() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) return;
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return;
    const std::array<EGLint, 7> wanted{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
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

struct HeadlessRenderer::Parts {
  EglContext context;
  std::unique_ptr<Renderer> renderer;
  std::optional<RenderTarget> target;
};

HeadlessRenderer::HeadlessRenderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
HeadlessRenderer::~HeadlessRenderer() { parts_->context.makeCurrent(); }

tl::expected<std::unique_ptr<HeadlessRenderer>, std::string> HeadlessRenderer::create() {
  auto parts = std::make_unique<Parts>();
  if (!parts->context.makeCurrent()) {
    return tl::unexpected<std::string>(
        "Limen needs OpenGL 3.3 through surfaceless EGL, which no graphics driver here offers.");
  }
  auto renderer = Renderer::create();
  if (!renderer) return tl::unexpected(renderer.error());
  parts->renderer = std::move(*renderer);
  return std::unique_ptr<HeadlessRenderer>(new HeadlessRenderer(std::move(parts)));
}

tl::expected<FrameResult, std::string> HeadlessRenderer::draw(const Scene& scene, const Frame& frame) {
  parts_->context.makeCurrent();
  forgetState();
  std::optional<RenderTarget>& target = parts_->target;
  const glm::ivec2 size = frame.stretchedTo.value_or(frame.size);
  if (!target || target->size() != size) target.emplace(size, 0, false);
  FrameResult drawn;
  if (target->complete()) drawn = parts_->renderer->draw(scene, frame, target->name());
  if (!drawn.complete) {
    return tl::unexpected("The graphics device has no room for a picture of " + std::to_string(frame.size.x) + "x" +
                          std::to_string(frame.size.y) + " pixels.");
  }
  glFinish();
  return drawn;
}

RgbImage HeadlessRenderer::picture() const {
  if (!parts_->target || !parts_->target->complete()) return {};
  parts_->context.makeCurrent();
  const glm::ivec2 size = parts_->target->size();
  RgbImage picture{size, std::vector<Rgb>(static_cast<std::size_t>(size.x) * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, parts_->target->name());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, picture.pixels.data());
  const auto row = [&](std::ptrdiff_t y) { return picture.pixels.begin() + y * size.x; };
  for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
  return picture;
}

std::string HeadlessRenderer::device() const {
  parts_->context.makeCurrent();
  return parts_->renderer->device();
}

}  // namespace limen::renderer
