#include "editor/ui/widgets/pan_zoom_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

PanZoomView::PanZoomView(Document& document, ViewState& viewState, PlayController& playController,
                         StatusMessages& status, QString hint, double maxFitZoom)
    : document_(document),
      viewState_(viewState),
      playController_(playController),
      status_(status),
      hint_(std::move(hint)),
      maxFitZoom_(maxFitZoom) {
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(160, 100);
  toolBar_->setIconSize({16, 16});
  toolBar_->setAutoFillBackground(true);
  toolBar_->addAction(icon("fullscreen"), tr("Show All"), this, [this] { zoomToFit(); });
  makeLayout<QHBoxLayout>(this, {toolBar_}, {.margins = QMargins()})
      ->setAlignment(toolBar_, Qt::AlignTop | Qt::AlignRight);

  connect(&viewState, &ViewState::redrawRequested, this, &PanZoomView::scheduleRefresh);
  connect(&viewState, &ViewState::frameDrawn, this, [this] {
    if (playController_.playSession()) scheduleRefresh();
  });
  connect(&document, &Document::replaced, this, [this] { autoFit_ = true; });
  connect(&document.preview(), &DragPreview::interrupted, this, &PanZoomView::cancelDrag);
  connect(&playController, &PlayController::playChanged, this, &PanZoomView::cancelDrag);
}

QPointF PanZoomView::pixelOf(const glm::dvec2& point) const {
  return QRectF(rect()).center() + QPointF(point.x - centre_.x, point.y - centre_.y) * zoom_;
}

glm::dvec2 PanZoomView::pointAt(const QPointF& pixel) const {
  const QPointF offset = (pixel - QRectF(rect()).center()) / zoom_;
  return centre_ + glm::dvec2(offset.x(), offset.y());
}

void PanZoomView::zoomToFit() {
  const QRectF bounds = contentBounds();
  autoFit_ = true;
  centre_ = {bounds.center().x(), bounds.center().y()};
  zoom_ = std::min({(width() - 40) / bounds.width(), (height() - 40) / bounds.height(), maxFitZoom_});
  update();
}

void PanZoomView::centreOn(const glm::dvec2& point) {
  centre_ = point;
  update();
}

void PanZoomView::scheduleRefresh() {
  isStale_ = true;
  // isVisible() is true even for a dock behind another tab. Such a dock is refreshed by its next paint event.
  if (!refreshTimer_.isActive() && !visibleRegion().isEmpty()) refreshTimer_.start();
}

void PanZoomView::refreshNow() {
  isStale_ = false;
  refresh();
  if (autoFit_ && gesture_ == Gesture::none) zoomToFit();
  update();
}

void PanZoomView::cancelDrag() {
  if (std::exchange(gesture_, Gesture::none) == Gesture::dragging) endDrag(true);
  update();
}

void PanZoomView::select(const std::optional<Ref>& ref, Qt::KeyboardModifiers modifiers) {
  Selection selection = modifiers & (Qt::ControlModifier | Qt::ShiftModifier) ? document_.selection() : Selection();
  if (ref && std::erase(selection, *ref) == 0) selection.push_back(*ref);
  document_.select(std::move(selection));
}

QColor PanZoomView::themedColor(const glm::vec4& color) const {
  return QColor::fromRgbF(color.r, color.g, color.b).darker(palette().base().color().lightness() < 128 ? 100 : 150);
}

void PanZoomView::paintLabel(QPainter& painter, const QPointF& centre, const QString& text, const QColor& color) const {
  QRectF box({}, QFontMetricsF(painter.font()).size(0, text) + QSizeF(10, 2));
  box.moveCenter(centre);
  QColor background = palette().window().color();
  background.setAlpha(225);
  painter.setPen(Qt::NoPen);
  painter.setBrush(background);
  painter.drawRoundedRect(box, 4, 4);
  painter.setPen(color);
  painter.drawText(box, Qt::AlignCenter, text);
}

bool PanZoomView::event(QEvent* event) {
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (isKey && gesture_ == Gesture::dragging && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    if (event->type() == QEvent::KeyPress) cancelDrag();
    event->accept();
    return true;
  }
  if (event->type() == QEvent::Enter && !playController_.playSession()) emit status_.hintChanged(hint_);
  if (event->type() == QEvent::Resize && autoFit_) zoomToFit();
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString tip = toolTipAt(pointAt(help->pos()));
  QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
  return true;
}

void PanZoomView::paintEvent(QPaintEvent* /*event*/) {
  if (isStale_ && !refreshTimer_.isActive()) refreshNow();
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  painter.setRenderHint(QPainter::Antialiasing);
  paintContent(painter);
}

void PanZoomView::mousePressEvent(QMouseEvent* event) {
  if (gesture_ == Gesture::dragging) return cancelDrag();
  pressedAt_ = pointAt(event->position());
  isDouble_ = event->type() == QEvent::MouseButtonDblClick;
  gesture_ = event->button() == Qt::LeftButton ? Gesture::pressed : Gesture::panning;
}

void PanZoomView::mouseMoveEvent(QMouseEvent* event) {
  // A dialog may have swallowed the release event.
  if (event->buttons() == Qt::NoButton && gesture_ != Gesture::none) cancelDrag();
  const glm::dvec2 point = pointAt(event->position());
  if (gesture_ == Gesture::pressed && glm::distance(point, pressedAt_) * zoom_ > 4) {
    gesture_ = !playController_.playSession() && beginDrag(pressedAt_) ? Gesture::dragging : Gesture::panning;
  }
  if (gesture_ == Gesture::dragging) updateDrag(point, event->modifiers());
  if (gesture_ != Gesture::panning) return;
  stopAutoFit();
  centreOn(centre_ + pressedAt_ - point);
}

void PanZoomView::mouseReleaseEvent(QMouseEvent* event) {
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (ended == Gesture::dragging) endDrag(false);
  if (ended == Gesture::pressed && !playController_.playSession())
    handleClick(pressedAt_, event->modifiers(), isDouble_);
  update();
}

void PanZoomView::wheelEvent(QWheelEvent* event) {
  const glm::dvec2 anchor = pointAt(event->position());
  zoom_ = std::clamp(zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0), std::min(zoom_, maxFitZoom_ / 500),
                     maxFitZoom_ * 20);
  stopAutoFit();
  centreOn(centre_ + anchor - pointAt(event->position()));
}

}  // namespace limen::ui
