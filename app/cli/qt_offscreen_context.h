// The GL context of `limen render` on systems without surfaceless EGL: a hidden Qt surface.
#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "renderer/offscreen_context.h"

namespace limen::app {

/// It needs a QGuiApplication, and takes the default surface format.
class QtOffscreenContext : public renderer::OffscreenContext {
 public:
  QtOffscreenContext() {
    surface_.create();
    context_.create();
  }

  bool makeCurrent() const override { return context_.makeCurrent(&surface_); }

 private:
  mutable QOffscreenSurface surface_;
  mutable QOpenGLContext context_;
};

}  // namespace limen::app
