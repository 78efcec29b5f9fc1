// A flat drawing that the wheel zooms and a drag pans: what the map and the unfolded plan have in common.
#pragma once

#include <QTimer>
#include <QWidget>

#include "editor/engine/level/level.h"
#include "editor/ui/state/view_state.h"

class QToolBar;

namespace limen::ui {

class PanZoomView : public QWidget {
 public:
  QSize sizeHint() const override { return {400, 240}; }
  QPointF pixelOf(const glm::dvec2& point) const;
  glm::dvec2 pointAt(const QPointF& pixel) const;

 protected:
  /// `hint` goes to the status line while the pointer is on the board. Fitting gives a unit at most `largest` pixels.
  PanZoomView(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status,
              QString hint, double largest);

  /// In its top right corner.
  QToolBar& tools() const { return *tools_; }
  double pixelsPerUnit() const { return zoom_; }
  /// Shows all of extent(), and does so again after each refresh until the designer zooms, pans or calls hold().
  void fit();
  void hold() { fits_ = false; }
  void centreOn(const glm::dvec2& point);
  void refreshSoon();

  /// Called while it can be seen, shortly after the level, the selection or the viewpoint has changed.
  virtual void refresh() = 0;
  virtual QRectF extent() const = 0;
  virtual void draw(QPainter& painter) = 0;
  virtual QString tipAt(const glm::dvec2& point) const = 0;
  virtual void click(const glm::dvec2& point, Qt::KeyboardModifiers held, bool isDouble) = 0;
  /// Returns whether a drag from there is its own. Any other pans.
  virtual bool grip(const glm::dvec2& point) = 0;
  virtual void drag(const glm::dvec2& point, Qt::KeyboardModifiers held) = 0;
  virtual void drop(bool isCancelled) = 0;

  /// As a click on it does. Ctrl or Shift adds it to the selection, or takes it out.
  void select(const std::optional<Ref>& thing, Qt::KeyboardModifiers held);
  /// One of the viewport's inks, darker in the light theme.
  QColor inkOf(const glm::vec4& ink) const;
  /// Text on a plate, about a pixel.
  void paintTag(QPainter& painter, const QPointF& middle, const QString& text, const QColor& color) const;

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  StatusMessages& status_;

 private:
  enum class Gesture { none, pressed, panning, dragging };
  void refreshNow();
  void cancelDrag();

  QString hint_;
  double largest_;
  QToolBar* tools_;
  QTimer soon_;
  glm::dvec2 centre_{0};
  double zoom_ = 1;
  bool fits_ = true;
  bool isStale_ = true;
  Gesture gesture_ = Gesture::none;
  glm::dvec2 pressedAt_{0};
  bool isDouble_ = false;
};

}  // namespace limen::ui
