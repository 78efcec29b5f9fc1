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
  /// Null where the graphics driver refused; the widget then says why.
  render::Renderer* renderer() { return renderer_.get(); }
  /// As large as the widget, within the level's budget. It still needs a camera.
  render::Frame frameFor(const LevelScene& scene, const ViewOptions& options) const;

 private:
  void releaseRenderer();

  std::unique_ptr<render::Renderer> renderer_;
  bool isSoftware_ = false;
};

}  // namespace limen
