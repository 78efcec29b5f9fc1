#include "editor/ui/widgets/offscreen_renderer.h"

#include <QOpenGLFramebufferObject>

#include "editor/engine/level/warp.h"
#include "editor/engine/scene/level_scene.h"

namespace limen::ui {

OffscreenRenderer::OffscreenRenderer() {
  surface_.create();
  if (!context_.create() || !context_.makeCurrent(&surface_)) return;
  if (auto renderer = renderer::Renderer::create()) renderer_ = std::move(*renderer);
}

OffscreenRenderer::~OffscreenRenderer() {
  if (renderer_) context_.makeCurrent(&surface_);
}

QImage OffscreenRenderer::draw(const Level& level, const Spawn& eye, const QSize& size, double fov, bool cutAway) {
  const scene::LevelScene scene{Geometry(level)};
  renderer::Frame frame;
  frame.size = {size.width(), size.height()};
  scene.applySettings(frame);
  frame.camera.space = scene.spaceIndex(eye.space);
  frame.camera.pose = poseOf(eye.position, eye.rotation);
  frame.camera.fov = fov;
  frame.camera.cutAway = cutAway;
  return draw(scene.scene(), frame);
}

QImage OffscreenRenderer::draw(const renderer::Scene& scene, const renderer::Frame& frame) {
  if (!renderer_ || !context_.makeCurrent(&surface_)) return {};
  const QOpenGLFramebufferObject target(frame.size.x, frame.size.y);
  const renderer::FrameResult result = renderer_->draw(scene, frame, target.handle());
  if (!result.shaderError.empty()) qWarning("%s", result.shaderError.c_str());
  return result.complete ? target.toImage() : QImage();
}

}  // namespace limen::ui
