// Pictures of levels that are not open, drawn by the viewport's renderer.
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

  /// Null where OpenGL cannot draw it.
  QImage draw(const Level& level, const Spawn& eye, const QSize& pixels, double fov = renderer::Camera().fov);
  QImage draw(const renderer::Scene& scene, const renderer::Frame& frame);

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
  std::unique_ptr<renderer::Renderer> renderer_;
};

}  // namespace limen::ui
