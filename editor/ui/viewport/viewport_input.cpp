// Routes the viewport's mouse and key events to the camera, the tool or the play session.
#include <QMouseEvent>

#include "editor/tools/picking.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/game_hud.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::ui {
namespace {

using CameraMode = CameraController::Mode;

glm::dvec2 pixelOf(const QSinglePointEvent& event) { return {event.position().x(), event.position().y()}; }

bool isEnter(const QKeyEvent& event) { return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter; }

bool isModifier(const QKeyEvent& event) {
  return event.key() == Qt::Key_Shift || event.key() == Qt::Key_Control || event.key() == Qt::Key_Alt;
}

}  // namespace

tools::PointerInput Viewport::pointerInputOf(const QMouseEvent& event) const {
  const Qt::KeyboardModifiers held = event.modifiers();
  tools::PointerInput input{{pixelOf(event), held.testFlag(Qt::ShiftModifier), held.testFlag(Qt::ControlModifier),
                             held.testFlag(Qt::AltModifier)}};
  for (const PaintedLabel& label : labels_) {
    if (label.target && label.box.contains(event.position()) &&
        exists(workspace_.document.level(), label.target->entry))
      input.labelTarget = label.target;
  }
  return input;
}

void Viewport::lookWithMouse(const QMouseEvent& event) {
  if (pointerLock_) return;
  const QPoint middle = mapToGlobal(rect().center());
  const MouseLook::Step step = mouseLook_.update(event.globalPosition(), middle);
  if (step.recentre) QCursor::setPos(middle);
  look(step.degrees);
}

void Viewport::look(const glm::dvec2& degrees) {
  if (PlaySession* session = playSession()) {
    session->turn(degrees);
    update();
  } else {
    cameraController_.rotate(toolContext(), degrees);
    emit workspace_.viewState.redrawRequested();
  }
}

void Viewport::capturePointer(bool capture) {
  if (std::exchange(isPointerCaptured_, capture) == capture) return;
  if (capture) {
    savedCursorPosition_ = QCursor::pos();
    setCursor(Qt::BlankCursor);
    if (playSession() && isVisible()) grabMouse();
    pointerLock_ = WaylandPointerLock::create(window()->windowHandle(),
                                              [this](const QPointF& pixels) { look(MouseLook::degreesOf(pixels)); });
  } else {
    releaseMouse();
    unsetCursor();
    if (!std::exchange(pointerLock_, nullptr)) QCursor::setPos(savedCursorPosition_);
  }
}

bool Viewport::wantsKey(const QKeyEvent& event) const {
  if (playSession()) return PlayKeys::isPlayKey(event) || event.key() == Qt::Key_Escape;
  if (toolController_.isDragging()) return event.key() != Qt::Key_BracketLeft && event.key() != Qt::Key_BracketRight;
  if (toolController_.wantsKey(event)) return true;
  const bool isPlain = !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
  return event.key() == Qt::Key_Escape ||
         (physicalKeyOf(event) && (isPlain || cameraController_.mode() != CameraMode::none));
}

bool Viewport::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent*>(event))) {
    event->accept();
    return true;
  }
  // Handle Tab here, before Qt uses it to move the focus.
  if (event->type() == QEvent::KeyPress && playSession() && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
    mouseLook_.begin({});
    capturePointer(!isPointerCaptured_);
    showHint();
    return true;
  }
  if (event->type() == QEvent::KeyPress && !workspace_.playController.playSession() &&
      toolController_.wantsKey(*static_cast<QKeyEvent*>(event))) {
    toolController_.pressKey(toolContext(), *static_cast<QKeyEvent*>(event));
    showHint();
    return true;
  }
  return QOpenGLWidget::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (showsEnding_) {
    // A click that was meant for the game must not dismiss the ending before it has been read.
    constexpr int kMinEndingMilliseconds = 700;
    if (playAgainRect(rect()).contains(event->position())) {
      playSession()->restart();
    } else if (endingAge_.hasExpired(kMinEndingMilliseconds)) {
      playSession()->dismissEnding();
    }
    emit workspace_.playController.playbackChanged();
    return;
  }
  if (workspace_.playController.playSession()) {
    if (playSession() && isPointerCaptured_ && event->button() == Qt::LeftButton) playSession()->click();
    if (playSession() && isPointerCaptured_ && event->button() == Qt::RightButton) playSession()->rightClick();
    mouseLook_.begin({});
    capturePointer(playSession() != nullptr);
    showHint();
    update();
    return;
  }
  if (cameraController_.mode() != CameraMode::none) return;
  if (event->button() == Qt::LeftButton) {
    toolController_.press(pointerInputOf(*event), event->type() == QEvent::MouseButtonDblClick);
  } else if (event->button() == Qt::RightButton && toolController_.isDragging()) {
    toolController_.cancel();
  } else if (!toolController_.isDragging() &&
             (event->button() == Qt::RightButton || event->button() == Qt::MiddleButton)) {
    // Some window managers reserve Alt with a mouse button, so Ctrl orbits too.
    const CameraMode right =
        event->modifiers() & (Qt::AltModifier | Qt::ControlModifier) ? CameraMode::orbit : CameraMode::look;
    cameraController_.begin(event->button() == Qt::MiddleButton ? CameraMode::pan : right, toolContext(),
                            pixelOf(*event));
    mouseLook_.begin(event->globalPosition());
    pressPosition_ = event->position();
    toolController_.clearPointer();
  }
  showHint();
  update();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  if (workspace_.playController.playSession()) {
    if (playSession() && isPointerCaptured_) lookWithMouse(*event);
    return;
  }
  // A release can be lost: a press may commit a typed value, whose progress dialog then receives the release.
  if (event->buttons() == Qt::NoButton) {
    toolController_.cancelPress();
    cameraController_.end();
    capturePointer(false);
  }
  if (cameraController_.mode() == CameraMode::none) {
    toolController_.move(toolContext(), pointerInputOf(*event));
    showHint();
    // Most moves change nothing that is drawn.
    if (toolController_.needsRedraw(toolContext())) update();
    return;
  }
  if (pressPosition_ && (event->position() - *pressPosition_).manhattanLength() < 3) return;
  pressPosition_.reset();
  if (cameraController_.mode() == CameraMode::pan) {
    cameraController_.panTo(toolContext(), pixelOf(*event));
    emit workspace_.viewState.redrawRequested();
  } else {
    capturePointer(true);
    lookWithMouse(*event);
  }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (workspace_.playController.playSession()) return;
  if (event->button() == Qt::LeftButton) {
    toolController_.release(toolContext(), pointerInputOf(*event));
  } else if (cameraController_.mode() != CameraMode::none) {
    cameraController_.end();
    capturePointer(false);
    if (std::exchange(pressPosition_, std::nullopt) && event->button() == Qt::RightButton) {
      Document& document = workspace_.document;
      const tools::PointerInput input = pointerInputOf(*event);
      if (const auto hit = input.labelTarget ? input.labelTarget : tools::pick(toolContext(), input.pixel)) {
        const Ref ref = tools::selectionTarget(document.level(), document.selection(), hit->entry);
        if (std::ranges::count(document.selection(), ref) == 0) document.select({ref});
      }
      emit contextMenuRequested(event->globalPosition().toPoint());
    }
  }
  showHint();
  update();
}

void Viewport::wheelEvent(QWheelEvent* event) {
  if (workspace_.playController.playSession()) return;
  pressPosition_.reset();
  if (camera_.isOrthographic() && event->modifiers() & Qt::ControlModifier) {
    if (!camera_.slice()) toggleSlice();
    camera_.setSlice(*camera_.slice() + workspace_.toolState.snapping().grid * glm::sign(event->angleDelta().y()));
    update();
    return;
  }
  wheelTimer_.start();
  cameraController_.dolly(toolContext(), pixelOf(*event), event->angleDelta().y() / 120.0);
  showHint();
  emit workspace_.viewState.redrawRequested();
}

void Viewport::toggleSlice() {
  // Start at the perspective camera, which is usually in the room that is being worked on.
  const double atCamera = -glm::dot(workspace_.viewState.camera().position(), camera_.forward());
  camera_.setSlice(camera_.slice() ? std::nullopt : std::optional(workspace_.toolState.snapping().length(atCamera)));
  emit workspace_.viewState.optionsChanged();
  update();
}

void Viewport::handlePlayKey(const QKeyEvent& event) {
  playSession()->handleKey(event);
  startAnimation();
}

void Viewport::handleToolKey(const QKeyEvent& event) {
  const bool wasDragging = toolController_.isDragging();
  toolController_.handleKey(toolContext(), event);
  showHint();
  // Redraw only if needed, so that pressing Ctrl for a shortcut does not delay it by a frame.
  if (toolController_.needsRedraw(toolContext()) || wasDragging) update();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  isFlyingFast_ = event->key() == Qt::Key_Shift || event->modifiers() & Qt::ShiftModifier;
  if (event->key() == Qt::Key_Escape) {
    if (workspace_.playController.playSession()) {
      workspace_.playController.stopPlaying();
    } else if (!toolController_.cancel()) {
      emit escapePressed();
    }
  } else if (showsEnding_ && isEnter(*event)) {
    playSession()->restart();
    emit workspace_.playController.playbackChanged();
  } else if (playSession()) {
    handlePlayKey(*event);
  } else if (toolController_.isDragging() || isModifier(*event)) {
    return handleToolKey(*event);
  } else if (wantsKey(*event) && keys_.handleKey(*event)) {
    pressPosition_.reset();
    startAnimation();
  } else {
    return QOpenGLWidget::keyPressEvent(event);
  }
  showHint();
  update();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Shift) isFlyingFast_ = false;
  keys_.handleKey(*event);
  if (playSession()) {
    handlePlayKey(*event);
  } else if (toolController_.isDragging() || isModifier(*event)) {
    handleToolKey(*event);
  }
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
  // Key releases will go to the widget that has the focus now.
  keys_.releaseAll();
  isFlyingFast_ = false;
  cameraController_.end();
  capturePointer(false);
  if (playSession()) {
    playSession()->releaseKeys();
    showHint();
  } else if (!toolController_.isDragging()) {
    toolController_.releaseModifiers();
    showHint();
    if (toolController_.needsRedraw(toolContext())) update();
  }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  // If the pointer cannot be captured, it may re-enter at any position.
  if (playSession()) mouseLook_.begin({});
  toolController_.clearPointer();
  showHint();
  if (toolController_.needsRedraw(toolContext())) update();
}

}  // namespace limen::ui
