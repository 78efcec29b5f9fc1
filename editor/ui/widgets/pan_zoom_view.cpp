#include "editor/ui/widgets/pan_zoom_view.h"

#include <QHBoxLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QToolBar>
#include <QToolTip>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

PanZoomView::PanZoomView(Document& document, ViewState& viewState, PlayController& playController,
                         StatusMessages& status, QString hint, double largest)
    : document_(document),
      viewState_(viewState),
      playController_(playController),
      status_(status),
      hint_(std::move(hint)),
      largest_(largest),
      tools_(new QToolBar) {
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(160, 100);
  tools_->setIconSize({16, 16});
  tools_->setAutoFillBackground(true);
  tools_->addAction(icon("fullscreen"), tr("Show All"), this, [this] { fit(); });
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(tools_, 0, Qt::AlignTop | Qt::AlignRight);

  soon_.setSingleShot(true);
  soon_.setInterval(60);
  connect(&soon_, &QTimer::timeout, this, &PanZoomView::refreshNow);
  connect(&viewState, &ViewState::looksChanged, this, &PanZoomView::refreshSoon);
  connect(&viewState, &ViewState::frameDrawn, this, [this] {
    if (playController_.playSession()) refreshSoon();
  });
  connect(&document, &Document::replaced, this, [this] { fits_ = true; });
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

void PanZoomView::fit() {
  const QRectF all = extent();
  fits_ = true;
  centre_ = {all.center().x(), all.center().y()};
  zoom_ = std::min({(width() - 40) / all.width(), (height() - 40) / all.height(), largest_});
  update();
}

void PanZoomView::centreOn(const glm::dvec2& point) {
  centre_ = point;
  update();
}

void PanZoomView::refreshSoon() {
  isStale_ = true;
  // A dock whose tab is behind another's counts as visible, but shows nothing. It catches up when it is painted.
  if (!soon_.isActive() && !visibleRegion().isEmpty()) soon_.start();
}

void PanZoomView::refreshNow() {
  isStale_ = false;
  refresh();
  if (fits_ && gesture_ == Gesture::none) fit();
  update();
}

void PanZoomView::cancelDrag() {
  if (std::exchange(gesture_, Gesture::none) == Gesture::dragging) drop(true);
  update();
}

void PanZoomView::select(const std::optional<Ref>& thing, Qt::KeyboardModifiers held) {
  Selection selection = held & (Qt::ControlModifier | Qt::ShiftModifier) ? document_.selection() : Selection();
  if (thing && std::erase(selection, *thing) == 0) selection.push_back(*thing);
  document_.select(std::move(selection));
}

QColor PanZoomView::inkOf(const glm::vec4& ink) const {
  return QColor::fromRgbF(ink.r, ink.g, ink.b).darker(palette().base().color().lightness() < 128 ? 100 : 150);
}

void PanZoomView::paintTag(QPainter& painter, const QPointF& middle, const QString& text, const QColor& color) const {
  QRectF plate({}, QFontMetricsF(painter.font()).size(0, text) + QSizeF(10, 2));
  plate.moveCenter(middle);
  QColor ground = palette().window().color();
  ground.setAlpha(225);
  painter.setPen(Qt::NoPen);
  painter.setBrush(ground);
  painter.drawRoundedRect(plate, 4, 4);
  painter.setPen(color);
  painter.drawText(plate, Qt::AlignCenter, text);
}

bool PanZoomView::event(QEvent* event) {
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (isKey && gesture_ == Gesture::dragging && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    if (event->type() == QEvent::KeyPress) cancelDrag();
    event->accept();
    return true;
  }
  if (event->type() == QEvent::Enter && !playController_.playSession()) emit status_.hinted(hint_);
  if (event->type() == QEvent::Resize && fits_) fit();
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString tip = tipAt(pointAt(help->pos()));
  QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
  return true;
}

void PanZoomView::paintEvent(QPaintEvent* /*event*/) {
  if (isStale_ && !soon_.isActive()) refreshNow();
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  painter.setRenderHint(QPainter::Antialiasing);
  draw(painter);
}

void PanZoomView::mousePressEvent(QMouseEvent* event) {
  if (gesture_ == Gesture::dragging) return cancelDrag();
  pressedAt_ = pointAt(event->position());
  isDouble_ = event->type() == QEvent::MouseButtonDblClick;
  gesture_ = event->button() == Qt::LeftButton ? Gesture::pressed : Gesture::panning;
}

void PanZoomView::mouseMoveEvent(QMouseEvent* event) {
  // A dialog may have taken the release.
  if (event->buttons() == Qt::NoButton && gesture_ != Gesture::none) cancelDrag();
  const glm::dvec2 point = pointAt(event->position());
  if (gesture_ == Gesture::pressed && glm::distance(point, pressedAt_) * zoom_ > 4) {
    gesture_ = !playController_.playSession() && grip(pressedAt_) ? Gesture::dragging : Gesture::panning;
  }
  if (gesture_ == Gesture::dragging) drag(point, event->modifiers());
  if (gesture_ != Gesture::panning) return;
  hold();
  centreOn(centre_ + pressedAt_ - point);
}

void PanZoomView::mouseReleaseEvent(QMouseEvent* event) {
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (ended == Gesture::dragging) drop(false);
  if (ended == Gesture::pressed && !playController_.playSession()) click(pressedAt_, event->modifiers(), isDouble_);
  update();
}

void PanZoomView::wheelEvent(QWheelEvent* event) {
  const glm::dvec2 fixed = pointAt(event->position());
  zoom_ = std::clamp(zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0), std::min(zoom_, largest_ / 500),
                     largest_ * 20);
  hold();
  centreOn(centre_ + fixed - pointAt(event->position()));
}

}  // namespace limen::ui
