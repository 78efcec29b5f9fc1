// Sends the viewport's mouse and keys to the camera, the tool or the game.
#include <QMouseEvent>

#include "editor/tools/picking.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::ui {
namespace {

using Steering = CameraController::Motion;

glm::dvec2 pixelOf(const QSinglePointEvent& event) { return {event.position().x(), event.position().y()}; }

bool isModifier(const QKeyEvent& event) {
  return event.key() == Qt::Key_Shift || event.key() == Qt::Key_Control || event.key() == Qt::Key_Alt;
}

}  // namespace

tools::PointerInput Viewport::aimOf(const QMouseEvent& event) const {
  const Qt::KeyboardModifiers held = event.modifiers();
  tools::PointerInput aim{{pixelOf(event), held.testFlag(Qt::ShiftModifier), held.testFlag(Qt::ControlModifier),
                           held.testFlag(Qt::AltModifier)}};
  for (const PaintedLabel& label : labels_) {
    if (label.target && label.box.contains(event.position()) &&
        exists(workspace_.document.level(), label.target->thing))
      aim.label = label.target;
  }
  return aim;
}

glm::dvec2 Viewport::lookStep(const QMouseEvent& event) {
  const QPoint middle = mapToGlobal(rect().center());
  const MouseLook::Step step = mouseLook_.follow(event.globalPosition(), middle);
  if (step.recentre) QCursor::setPos(middle);
  return step.degrees;
}

void Viewport::holdPointer(bool hold) {
  if (std::exchange(holdsPointer_, hold) == hold) return;
  if (hold) {
    pointerHome_ = QCursor::pos();
    setCursor(Qt::BlankCursor);
    if (playSession() && isVisible()) grabMouse();
  } else {
    releaseMouse();
    unsetCursor();
    QCursor::setPos(pointerHome_);
  }
}

bool Viewport::wantsKey(const QKeyEvent& event) const {
  if (playSession()) return PlayKeys::includes(event) || event.key() == Qt::Key_Escape;
  if (driver_.isDragging()) return event.key() != Qt::Key_BracketLeft && event.key() != Qt::Key_BracketRight;
  const bool isPlain = !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
  return event.key() == Qt::Key_Escape || (placeOf(event) && (isPlain || navigator_.motion() != Steering::none));
}

bool Viewport::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent*>(event))) {
    event->accept();
    return true;
  }
  // Before it can move the focus.
  if (event->type() == QEvent::KeyPress && playSession() && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
    mouseLook_.begin({});
    holdPointer(!holdsPointer_);
    showHint();
    return true;
  }
  return QOpenGLWidget::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (workspace_.playController.playSession()) {
    if (playSession() && holdsPointer_ && event->button() == Qt::LeftButton) playSession()->click();
    if (playSession() && holdsPointer_ && event->button() == Qt::RightButton) playSession()->rightClick();
    mouseLook_.begin({});
    holdPointer(playSession() != nullptr);
    showHint();
    update();
    return;
  }
  if (navigator_.motion() != Steering::none) return;
  if (event->button() == Qt::LeftButton) {
    driver_.press(aimOf(*event), event->type() == QEvent::MouseButtonDblClick);
  } else if (event->button() == Qt::RightButton && driver_.isDragging()) {
    driver_.cancel();
  } else if (!driver_.isDragging() && (event->button() == Qt::RightButton || event->button() == Qt::MiddleButton)) {
    // Some window managers keep Alt and a button for themselves, so Ctrl orbits too.
    const Steering right =
        event->modifiers() & (Qt::AltModifier | Qt::ControlModifier) ? Steering::orbit : Steering::look;
    navigator_.begin(event->button() == Qt::MiddleButton ? Steering::pan : right, scope(), pixelOf(*event));
    mouseLook_.begin(event->globalPosition());
    stillAt_ = event->position();
    driver_.leave();
  }
  showHint();
  update();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  if (workspace_.playController.playSession()) {
    if (!playSession() || !holdsPointer_) return;
    playSession()->turn(lookStep(*event));
    update();
    return;
  }
  // A press may end the typing of a slow value, whose dialog then takes the release.
  if (event->buttons() == Qt::NoButton) {
    driver_.forgetPress();
    navigator_.end();
    holdPointer(false);
  }
  if (navigator_.motion() == Steering::none) {
    driver_.move(scope(), aimOf(*event));
    showHint();
    // Most moves change nothing that is drawn.
    if (driver_.looksDifferent(scope())) update();
    return;
  }
  if (stillAt_ && (event->position() - *stillAt_).manhattanLength() < 3) return;
  stillAt_.reset();
  if (navigator_.motion() == Steering::pan) {
    navigator_.panTo(scope(), pixelOf(*event));
  } else {
    holdPointer(true);
    navigator_.turn(scope(), lookStep(*event));
  }
  emit workspace_.viewState.looksChanged();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (workspace_.playController.playSession()) return;
  if (event->button() == Qt::LeftButton) {
    driver_.release(scope(), aimOf(*event));
  } else if (navigator_.motion() != Steering::none) {
    navigator_.end();
    holdPointer(false);
    if (std::exchange(stillAt_, std::nullopt) && event->button() == Qt::RightButton) {
      Document& document = workspace_.document;
      const tools::PointerInput aim = aimOf(*event);
      if (const auto hit = aim.label ? aim.label : tools::pick(scope(), aim.pixel)) {
        const Ref thing = tools::selectable(document.level(), document.selection(), hit->thing);
        if (std::ranges::count(document.selection(), thing) == 0) document.select({thing});
      }
      emit contextMenuWanted(event->globalPosition().toPoint());
    }
  }
  showHint();
  update();
}

void Viewport::wheelEvent(QWheelEvent* event) {
  if (workspace_.playController.playSession()) return;
  stillAt_.reset();
  wheeled_.start();
  navigator_.dolly(scope(), pixelOf(*event), event->angleDelta().y() / 120.0);
  showHint();
  emit workspace_.viewState.looksChanged();
}

void Viewport::playKey(const QKeyEvent& event) {
  playSession()->key(event);
  startMoving();
}

void Viewport::toolKey(const QKeyEvent& event) {
  const bool wasDragging = driver_.isDragging();
  driver_.key(scope(), event);
  showHint();
  // The Ctrl of a shortcut must not keep it waiting for a frame.
  if (driver_.looksDifferent(scope()) || wasDragging) update();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  hurries_ = event->key() == Qt::Key_Shift || event->modifiers() & Qt::ShiftModifier;
  if (event->key() == Qt::Key_Escape) {
    if (workspace_.playController.playSession()) {
      workspace_.playController.stopPlaying();
    } else if (!driver_.cancel()) {
      emit escaped();
    }
  } else if (playSession()) {
    playKey(*event);
  } else if (driver_.isDragging() || isModifier(*event)) {
    toolKey(*event);
    return;
  } else if (wantsKey(*event) && keys_.follow(*event)) {
    stillAt_.reset();
    startMoving();
  } else {
    QOpenGLWidget::keyPressEvent(event);
    return;
  }
  showHint();
  update();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Shift) hurries_ = false;
  keys_.follow(*event);
  if (playSession()) {
    playKey(*event);
  } else if (driver_.isDragging() || isModifier(*event)) {
    toolKey(*event);
  }
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
  // Releases go to whoever has the focus now.
  keys_.releaseAll();
  hurries_ = false;
  navigator_.end();
  holdPointer(false);
  if (playSession()) {
    playSession()->releaseKeys();
    showHint();
  } else if (!driver_.isDragging()) {
    driver_.releaseModifiers();
    showHint();
    if (driver_.looksDifferent(scope())) update();
  }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  // Where the pointer cannot be held, it may come back in anywhere.
  if (playSession()) mouseLook_.begin({});
  driver_.leave();
  showHint();
  if (driver_.looksDifferent(scope())) update();
}

}  // namespace limen::ui
