// Shows the level and takes the mouse and keys. It draws only when something has changed.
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

namespace limen::ui {

class Viewport : public RenderWidget {
  Q_OBJECT

 public:
  /// A perspective viewport uses the workspace's camera, and is where the level is played.
  explicit Viewport(Workspace& workspace, tools::Projection projection = tools::Projection::perspective,
                    QWidget* parent = nullptr);

  /// Asks for shared OpenGL 3.3 contexts. It must come before the QApplication is made.
  static void prepareApplication();

  tools::EditorCamera& camera() { return camera_; }
  /// It refers to the document, so it is not to be kept.
  tools::ToolContext scope() const;
  /// Brings an orthographic view to the perspective camera, now or when it is next shown.
  void rejoinCamera();

 signals:
  /// A right click that did not move the camera. What was under it has been selected.
  void contextMenuWanted(const QPoint& globalPosition);
  /// Esc, with no gesture to take back.
  void escaped();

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
  void followPlay();
  void playKey(const QKeyEvent& event);
  void toolKey(const QKeyEvent& event);
  void followCameraSpace();
  void advance();
  void startMoving();
  void showHint();
  bool wantsKey(const QKeyEvent& event) const;
  bool cutsAway() const;
  tools::PointerInput aimOf(const QMouseEvent& event) const;
  glm::dvec2 lookStep(const QMouseEvent& event);
  void holdPointer(bool hold);
  double aspect() const { return static_cast<double>(width()) / height(); }
  QString caption() const;
  void paintCaptions(const std::optional<tools::OverlayBuilder>& book);

  Workspace& workspace_;
  tools::EditorCamera ownCamera_;
  tools::EditorCamera& camera_;
  CameraController navigator_;
  ToolController driver_;
  MovementKeys keys_;
  MouseLook mouseLook_;
  std::vector<PaintedLabel> labels_;
  QElapsedTimer clock_;                 // since the last step of flight or play; invalid at rest
  std::optional<QPointF> stillAt_;      // where a camera button went down, until the mouse moves
  std::optional<glm::dvec3> joinedAt_;  // where an orthographic camera last came to the perspective one
  QPoint pointerHome_;
  bool holdsPointer_ = false;
  bool hurries_ = false;
  DynamicResolution pace_;
  bool isAlive_ = false;  // its last frame showed something that moves by itself
  QTimer wheeled_;        // runs for a moment after each turn of the wheel
};

}  // namespace limen::ui
