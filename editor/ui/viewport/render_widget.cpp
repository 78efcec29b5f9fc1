#include "editor/ui/viewport/render_widget.h"

#include <QLabel>
#include <QOpenGLContext>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

RenderWidget::~RenderWidget() {
  if (context()) context()->disconnect(this);
  releaseRenderer();
}

void RenderWidget::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &RenderWidget::releaseRenderer);
  auto renderer = renderer::Renderer::create();
  if (renderer) {
    renderer_ = std::move(*renderer);
    isSoftware_ = renderer_->isSoftware();
  } else {
    addMessage(renderer.error(), Qt::Alignment());
  }
}

QWidget* RenderWidget::addMessage(const std::string& text, Qt::Alignment place) {
  qWarning("%s", text.c_str());
  delete findChild<QLabel*>("error", Qt::FindDirectChildrenOnly);
  auto* message = new QLabel(QString::fromStdString(text));
  message->setObjectName("error");
  message->setTextFormat(Qt::PlainText);
  message->setAlignment(Qt::AlignCenter);
  message->setWordWrap(true);
  message->setAutoFillBackground(true);
  (layout() ? static_cast<QVBoxLayout*>(layout()) : new QVBoxLayout(this))->addWidget(message, 0, place);
  return message;
}

renderer::Frame RenderWidget::frameFor(const scene::LevelScene& scene, const ViewOptions& options) const {
  renderer::Frame frame;
  const QSize pixels = size() * devicePixelRatioF();
  frame.size = {pixels.width(), pixels.height()};
  scene.applySettings(frame);
  frame.mode = options.mode;
  frame.quality = options.quality.value_or(isSoftware_ ? renderer::Quality::medium : renderer::Quality::high);
  if (options.grid) frame.surfaceGrid = renderer::SurfaceGrid::defaultMaterial;
  frame.tintedMasks = true;
  return frame;
}

void RenderWidget::paintEvent(QPaintEvent* event) {
  const QScopedValueRollback forScreen(isForScreen_, true);
  QOpenGLWidget::paintEvent(event);
}

renderer::FrameResult RenderWidget::draw(const scene::LevelScene& scene, renderer::Frame frame) {
  if (isForScreen_) frame.shaderCompileBudget = std::chrono::milliseconds(300);
  renderer::FrameResult result = renderer_->draw(scene.scene(), frame, defaultFramebufferObject());
  if (!result.shaderError.empty()) {
    QTimer::singleShot(0, this, [this, text = result.shaderError] {
      QTimer::singleShot(std::chrono::seconds(20), addMessage(text, Qt::AlignBottom), &QObject::deleteLater);
    });
  }
  // Use a timer, so that input events are handled between the frames.
  if (result.stats.shadersPending > 0) QTimer::singleShot(20, this, [this] { update(); });
  return result;
}

void RenderWidget::releaseRenderer() {
  makeCurrent();
  renderer_.reset();
  doneCurrent();
}

}  // namespace limen::ui
