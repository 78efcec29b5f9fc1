#include "editor/viewport/canvas.h"

#include <QLabel>
#include <QOpenGLContext>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

#include "editor/viewport/view_state.h"

namespace limen {

Canvas::~Canvas() {
  if (context()) context()->disconnect(this);
  releaseRenderer();
}

void Canvas::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseRenderer);
  auto renderer = render::Renderer::create();
  if (renderer) {
    renderer_ = std::move(*renderer);
    isSoftware_ = renderer_->isSoftware();
  } else if (!layout()) {
    auto* message = new QLabel(QString::fromStdString(renderer.error()));
    message->setTextFormat(Qt::PlainText);
    message->setAlignment(Qt::AlignCenter);
    message->setWordWrap(true);
    message->setAutoFillBackground(true);
    (new QVBoxLayout(this))->addWidget(message);
  }
}

render::Frame Canvas::frameFor(const LevelScene& scene, const ViewOptions& options) const {
  render::Frame frame;
  const QSize pixels = size() * devicePixelRatioF();
  frame.size = {pixels.width(), pixels.height()};
  scene.setUp(frame);
  frame.mode = options.mode;
  frame.quality = options.quality.value_or(isSoftware_ ? render::Quality::medium : render::Quality::high);
  if (options.grid) frame.ruling = render::Ruling::plain;
  frame.tintedMasks = true;
  return frame;
}

void Canvas::paintEvent(QPaintEvent* event) {
  const QScopedValueRollback forScreen(isForScreen_, true);
  QOpenGLWidget::paintEvent(event);
}

render::Drawn Canvas::draw(const LevelScene& scene, render::Frame frame) {
  if (isForScreen_) frame.patience = std::chrono::milliseconds(300);
  render::Drawn drawn = renderer_->draw(scene.scene(), frame, defaultFramebufferObject());
  // By a timer, so that clicks and keys get their turn.
  if (drawn.stats.shadersMissing > 0) QTimer::singleShot(20, this, [this] { update(); });
  return drawn;
}

void Canvas::releaseRenderer() {
  makeCurrent();
  renderer_.reset();
  doneCurrent();
}

}  // namespace limen
