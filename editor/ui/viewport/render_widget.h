// A widget with a renderer of its own, which comes and goes with its OpenGL context.
#pragma once

#include <QOpenGLWidget>

#include "editor/engine/scene/level_scene.h"
#include "renderer/renderer.h"

namespace limen::ui {

struct ViewOptions;

class RenderWidget : public QOpenGLWidget {
  Q_OBJECT

 public:
  explicit RenderWidget(QWidget* parent = nullptr) : QOpenGLWidget(parent) {}
  ~RenderWidget() override;

 protected:
  void initializeGL() override;
  void paintEvent(QPaintEvent* event) override;
  /// Not where the graphics driver refused; the widget then says why.
  bool canDraw() const { return renderer_ != nullptr; }
  /// As large as the widget, within the level's budget. It still needs a camera.
  renderer::Frame frameFor(const scene::LevelScene& scene, const ViewOptions& options) const;
  /// Shaders that would hold the window up are left to the next frames, which it asks for. Not so for a screenshot.
  renderer::FrameResult draw(const scene::LevelScene& scene, renderer::Frame frame);

 private:
  void releaseRenderer();

  std::unique_ptr<renderer::Renderer> renderer_;
  bool isSoftware_ = false;
  bool isForScreen_ = false;
};

}  // namespace limen::ui
