// A 2D view that zooms with the wheel and pans with a drag. The base class of the map and the unfolded plan.
#pragma once

#include <QToolBar>
#include <QWidget>

#include "editor/document/delay_timer.h"
#include "editor/engine/level/level.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

class PanZoomView : public QWidget {
 public:
  QSize sizeHint() const override { return {400, 240}; }
  QPointF pixelOf(const glm::dvec2& point) const;
  glm::dvec2 pointAt(const QPointF& pixel) const;
  bool isUpToDate() const { return !isStale_; }

 protected:
  /// `hint` goes to the status bar when the pointer enters. `maxFitZoom` limits zoomToFit(), in pixels per unit.
  PanZoomView(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status,
              QString hint, double maxFitZoom);

  QToolBar& toolBar() const { return *toolBar_; }
  double pixelsPerUnit() const { return zoom_; }
  /// Fits contentBounds() in the view, now and after each refresh, until a zoom, a pan or stopAutoFit().
  void zoomToFit();
  void stopAutoFit() { autoFit_ = false; }
  void centreOn(const glm::dvec2& point);
  void scheduleRefresh();

  /// Called only while the view is visible, shortly after the level, the selection or the viewpoint has changed.
  virtual void refresh() = 0;
  virtual QRectF contentBounds() const = 0;
  virtual void paintContent(QPainter& painter) = 0;
  virtual QString toolTipAt(const glm::dvec2& point) const = 0;
  virtual void handleClick(const glm::dvec2& point, Qt::KeyboardModifiers modifiers, bool isDouble) = 0;
  /// Returns whether the subclass handles a drag from `point`. Otherwise the drag pans.
  virtual bool beginDrag(const glm::dvec2& point) = 0;
  virtual void updateDrag(const glm::dvec2& point, Qt::KeyboardModifiers modifiers) = 0;
  virtual void endDrag(bool isCancelled) = 0;

  /// Replaces the selection with `ref`. With Ctrl or Shift, toggles it in the selection instead.
  void select(const std::optional<Ref>& ref, Qt::KeyboardModifiers modifiers);
  /// A viewport overlay colour, darkened in the light theme.
  QColor themedColor(const glm::vec4& color) const;
  /// Text on a rounded background. `centre` is in pixels.
  void paintLabel(QPainter& painter, const QPointF& centre, const QString& text, const QColor& color) const;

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
  double maxFitZoom_;
  QToolBar* toolBar_ = new QToolBar;
  DelayTimer refreshTimer_{60, [this] { refreshNow(); }};
  glm::dvec2 centre_{0};
  double zoom_ = 1;
  bool autoFit_ = true;
  bool isStale_ = true;
  Gesture gesture_ = Gesture::none;
  glm::dvec2 pressedAt_{0};
  bool isDouble_ = false;
};

}  // namespace limen::ui
