#include "editor/ui/dialogs/task_dialog.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace limen::ui {

TaskDialog::TaskDialog(TaskRunner& tasks, QWidget* window)
    : QProgressDialog({}, tr("Cancel"), 0, 0, window), tasks_(tasks) {
  reset();  // stops QProgressDialog's auto-show timer
  setWindowTitle("Limen");
  setWindowModality(Qt::ApplicationModal);
  findChild<QLabel*>()->setTextFormat(Qt::PlainText);
  // An Enter or a space that was meant for a field must not cancel.
  findChild<QPushButton*>()->setFocusPolicy(Qt::NoFocus);
  findChild<QPushButton*>()->setAutoDefault(false);

  connect(&tasks, &TaskRunner::started, this, [this](const QString& name) {
    setLabelText(name + "…");
    setMaximum(0);
    findChild<QPushButton*>()->setEnabled(true);
    if (isVisible() || !tasks_.isRunning()) return;
    qApp->installEventFilter(this);
    showDelay_.start();
  });
  connect(&tasks, &TaskRunner::progressed, this, [this](int percent) {
    // Set on the bar directly, since QProgressDialog::setValue() runs the event loop.
    setMaximum(percent > 0 ? 100 : 0);
    findChild<QProgressBar*>()->setValue(percent);
  });
  connect(&tasks, &TaskRunner::stopped, this, [this] {
    qApp->removeEventFilter(this);
    showDelay_.stop();
    findChild<QPushButton*>()->setEnabled(false);
    repaint();
  });
  connect(&tasks, &TaskRunner::finished, this, &TaskDialog::disappear);
  // Cancel must not hide the dialog, since the task may take a while to stop.
  disconnect(this, &QProgressDialog::canceled, this, nullptr);
  connect(this, &QProgressDialog::canceled, &tasks, &TaskRunner::cancel);
}

void TaskDialog::appear() {
  qApp->removeEventFilter(this);
  show();
}

// It closes, which destroys its native window. If it only hid just after appearing, a late X11 focus event could make
// it Qt's active window, and the main window would take no keys.
void TaskDialog::disappear() {
  if (isVisible() && !tasks_.isRunning()) close();
}

bool TaskDialog::event(QEvent* event) {
  if (event->type() == QEvent::Close) {
    event->setAccepted(!tasks_.isRunning());
    reject();
    return true;
  }
  // The finished task has opened a message box, so hide this dialog behind it.
  if (event->type() == QEvent::WindowBlocked && !tasks_.isRunning())
    QTimer::singleShot(0, this, &TaskDialog::disappear);
  return QProgressDialog::event(event);
}

bool TaskDialog::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  const bool isDiscarded = (event->isInputEvent() && type != QEvent::KeyRelease) || type == QEvent::Shortcut ||
                           type == QEvent::Close || type == QEvent::Drop;
  if (!isDiscarded || !showDelay_.isActive()) return false;
  if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) tasks_.cancel();
  // An accepted override stays a key press, and triggers no shortcut.
  event->setAccepted(type == QEvent::ShortcutOverride);
  return true;
}

}  // namespace limen::ui
