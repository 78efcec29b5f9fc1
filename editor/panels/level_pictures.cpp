#include "editor/panels/level_pictures.h"

#include <QOpenGLFramebufferObject>

#include "editor/level/warp.h"
#include "editor/scene/level_scene.h"

namespace limen {

LevelPictures::LevelPictures() {
  surface_.create();
  if (!context_.create() || !context_.makeCurrent(&surface_)) return;
  if (auto renderer = render::Renderer::create()) renderer_ = std::move(*renderer);
}

LevelPictures::~LevelPictures() {
  if (renderer_) context_.makeCurrent(&surface_);
}

QImage LevelPictures::draw(const Level& level, const Spawn& eye, const QSize& pixels, double fov) {
  const LevelScene scene{Geometry(level)};
  render::Frame frame;
  frame.size = {pixels.width(), pixels.height()};
  scene.setUp(frame);
  frame.camera.space = scene.spaceIndex(eye.space);
  frame.camera.pose = poseOf(eye.position, eye.rotation);
  frame.camera.fov = fov;
  return draw(scene.scene(), frame);
}

QImage LevelPictures::draw(const render::Scene& scene, const render::Frame& frame) {
  if (!renderer_ || !context_.makeCurrent(&surface_)) return {};
  const QOpenGLFramebufferObject target(frame.size.x, frame.size.y);
  return renderer_->draw(scene, frame, target.handle()).complete ? target.toImage() : QImage();
}

}  // namespace limen
