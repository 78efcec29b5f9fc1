#include "renderer/offscreen_context.h"

#ifdef LIMEN_HAS_EGL
#include <epoxy/egl.h>

#include "renderer/gl/gl_objects.h"
#endif

namespace limen::renderer {

#ifdef LIMEN_HAS_EGL

namespace {

/// The display is never terminated, because EGL shares it across the process.
class EglContext : public OffscreenContext, NonCopyable {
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

  ~EglContext() override {
    if (context_ == EGL_NO_CONTEXT) return;
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  bool makeCurrent() const override {
    return context_ != EGL_NO_CONTEXT && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<OffscreenContext> createEglContext() {
  auto context = std::make_unique<EglContext>();
  return context->makeCurrent() ? std::move(context) : nullptr;
}

#else

std::unique_ptr<OffscreenContext> createEglContext() { return nullptr; }

#endif

}  // namespace limen::renderer
