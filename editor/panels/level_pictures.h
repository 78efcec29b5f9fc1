// Pictures of levels that are not open, drawn by the viewport's renderer.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "editor/level/level.h"
#include "renderer/renderer.h"

namespace limen {

class LevelPictures {
 public:
  LevelPictures();
  ~LevelPictures();

  /// Null where OpenGL cannot draw it.
  QImage draw(const Level& level, const Spawn& eye, const QSize& pixels, double fov = render::Camera().fov);
  QImage draw(const render::Scene& scene, const render::Frame& frame);

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
  std::unique_ptr<render::Renderer> renderer_;
};

}  // namespace limen
