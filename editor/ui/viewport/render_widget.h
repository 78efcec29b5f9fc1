// An OpenGL widget that owns a Renderer, created and destroyed with its OpenGL context.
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
  /// False if the renderer could not be created; the widget then shows the error.
  bool canDraw() const { return renderer_ != nullptr; }
  /// A frame of the widget's size, with the level's recursion limits. The caller sets its camera.
  renderer::Frame frameFor(const scene::LevelScene& scene, const ViewOptions& options) const;
  /// On screen, shaders past the compile budget are deferred and a redraw is scheduled. Screenshots compile them all.
  renderer::FrameResult draw(const scene::LevelScene& scene, renderer::Frame frame);

 private:
  /// Logs an error, and shows it in place of any earlier one. Without a place, it fills the widget.
  QWidget* addMessage(const std::string& text, Qt::Alignment place);
  void releaseRenderer();

  std::unique_ptr<renderer::Renderer> renderer_;
  bool isSoftware_ = false;
  bool isForScreen_ = false;
};

}  // namespace limen::ui
