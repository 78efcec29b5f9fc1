// A widget with a renderer of its own, which comes and goes with its OpenGL context.
#pragma once

#include <QOpenGLWidget>

#include "renderer/renderer.h"

namespace limen {

class LevelScene;
struct ViewOptions;

class Canvas : public QOpenGLWidget {
  Q_OBJECT

 public:
  explicit Canvas(QWidget* parent = nullptr) : QOpenGLWidget(parent) {}
  ~Canvas() override;

 protected:
  void initializeGL() override;
  void paintEvent(QPaintEvent* event) override;
  /// Not where the graphics driver refused; the widget then says why.
  bool canDraw() const { return renderer_ != nullptr; }
  /// As large as the widget, within the level's budget. It still needs a camera.
  render::Frame frameFor(const LevelScene& scene, const ViewOptions& options) const;
  /// Shaders that would hold the window up are left to the next frames, which it asks for. Not so for a screenshot.
  render::Drawn draw(const LevelScene& scene, render::Frame frame);

 private:
  void releaseRenderer();

  std::unique_ptr<render::Renderer> renderer_;
  bool isSoftware_ = false;
  bool isForScreen_ = false;
};

}  // namespace limen
