// Renders a level or a scene to a QImage, in its own OpenGL context.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "editor/engine/level/level.h"
#include "renderer/renderer.h"

namespace limen::ui {

class OffscreenRenderer {
 public:
  OffscreenRenderer();
  ~OffscreenRenderer();

  /// Returns a null image if rendering fails.
  QImage draw(const Level& level, const Spawn& eye, const QSize& size, double fov = renderer::Camera().fov,
              bool cutAway = false);
  QImage draw(const renderer::Scene& scene, const renderer::Frame& frame);

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
  std::unique_ptr<renderer::Renderer> renderer_;
};

}  // namespace limen::ui
