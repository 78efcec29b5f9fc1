// The widget that shows the level and receives mouse and key input. It redraws only when something has changed.
#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "editor/ui/state/movement_keys.h"
#include "editor/ui/state/workspace.h"
#include "editor/ui/viewport/camera_controller.h"
#include "editor/ui/viewport/dynamic_resolution.h"
#include "editor/ui/viewport/mouse_look.h"
#include "editor/ui/viewport/render_widget.h"
#include "editor/ui/viewport/tool_controller.h"
#include "editor/ui/viewport/viewport_text.h"
#include "editor/ui/viewport/wayland_pointer_lock.h"

namespace limen::ui {

class Viewport : public RenderWidget {
  Q_OBJECT

 public:
  /// A perspective viewport uses the workspace's camera, and is where the level is played.
  explicit Viewport(Workspace& workspace, tools::Projection projection = tools::Projection::perspective);

  /// Requests shared OpenGL 3.3 contexts. Call it before creating the QApplication.
  static void prepareApplication();

  tools::EditorCamera& camera() { return camera_; }
  /// The result holds references into the document, so do not store it.
  tools::ToolContext toolContext() const;
  /// Orthographic only. See EditorCamera::slice().
  void toggleSlice();
  /// Aligns an orthographic viewport with the perspective camera, now or when it is next shown.
  void resyncCamera();

 signals:
  /// Emitted for a right click that did not move the camera, after selecting the entry under it.
  void contextMenuRequested(const QPoint& globalPosition);
  /// Emitted for Esc when there is no drag to cancel and no play-test to stop.
  void escapePressed();

 protected:
  void resizeGL(int width, int height) override;
  void paintGL() override;
  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  PlaySession* playSession() const;
  void onPlayChanged();
  /// Frees the pointer when the ending appears, and captures it when the ending goes.
  void syncPointerWithEnding();
  void handlePlayKey(const QKeyEvent& event);
  void handleToolKey(const QKeyEvent& event);
  void syncCameraSpace();
  void advance();
  void startAnimation();
  void showHint();
  bool wantsKey(const QKeyEvent& event) const;
  bool cutsAway() const;
  tools::PointerInput pointerInputOf(const QMouseEvent& event) const;
  void lookWithMouse(const QMouseEvent& event);
  /// Turns the player in play, and otherwise the camera.
  void look(const glm::dvec2& degrees);
  void capturePointer(bool capture);
  double aspect() const { return static_cast<double>(width()) / height(); }
  QString caption() const;
  void paintCaptions(const std::optional<tools::OverlayBuilder>& overlay);

  Workspace& workspace_;
  tools::EditorCamera ownCamera_;
  tools::EditorCamera& camera_;
  CameraController cameraController_;
  ToolController toolController_;
  MovementKeys keys_;
  MouseLook mouseLook_;
  std::unique_ptr<WaylandPointerLock> pointerLock_;
  std::vector<PaintedLabel> labels_;
  QElapsedTimer frameClock_;                  // since the last flight or play step; invalid when idle
  std::optional<QPointF> pressPosition_;      // of a camera button, until the mouse moves
  std::optional<glm::dvec3> syncedPosition_;  // the orthographic camera's position after its last sync
  QPoint savedCursorPosition_;
  bool isPointerCaptured_ = false;
  bool showsEnding_ = false;
  QElapsedTimer endingAge_;
  bool isFlyingFast_ = false;
  DynamicResolution resolution_;
  bool showsAnimation_ = false;  // the last frame contained an animated effect
  QTimer wheelTimer_;            // active for a moment after each wheel event
};

}  // namespace limen::ui
