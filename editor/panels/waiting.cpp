#include "editor/panels/waiting.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>

#include "editor/document/asset_library.h"

namespace limen {
namespace {

constexpr std::chrono::milliseconds kPatience(350);

/// Takes the input that has piled up, which a modal dialog would drop unseen, and notes an Esc in it.
class PendingInput : public QObject {
 public:
  static bool holdsEscape() {
    PendingInput input;
    qApp->installEventFilter(&input);
    QCoreApplication::processEvents();
    return input.hasEscape_;
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    const QEvent::Type type = event->type();
    hasEscape_ |= type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    // Timers come again, when what they set off can see the dialog and keep out of its way.
    const bool isKeptOut = (event->isInputEvent() && type != QEvent::KeyRelease) || type == QEvent::Shortcut ||
                           type == QEvent::Close || type == QEvent::Drop || type == QEvent::Timer;
    if (!isKeptOut) return false;
    // An override that is accepted stays a key, and sets off no shortcut.
    event->setAccepted(type == QEvent::ShortcutOverride);
    return true;
  }

 private:
  bool hasEscape_ = false;
};

}  // namespace

DialogWait::DialogWait(QWidget* window, QString what) : window_(window), what_(std::move(what)) {}

DialogWait::~DialogWait() = default;

bool DialogWait::until(const std::function<bool()>& isDone, const Percent& percent) {
  while (!dialog_) {
    if (isDone()) return true;
    if (std::chrono::steady_clock::now() - start_ + more_ < kPatience) continue;
    if (PendingInput::holdsEscape()) return false;
    dialog_ = std::make_unique<QProgressDialog>(what_, QObject::tr("Cancel"), 0, 0, window_);
    dialog_->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    dialog_->setWindowTitle("Limen");
    dialog_->setAutoReset(false);  // or at 100% it would go, and let the level be edited
    dialog_->setWindowModality(Qt::ApplicationModal);
    // An Enter or a space that was meant for a field must not cancel.
    dialog_->findChild<QPushButton*>()->setFocusPolicy(Qt::NoFocus);
    dialog_->findChild<QPushButton*>()->setAutoDefault(false);
    dialog_->show();
  }
  QPushButton& cancel = *dialog_->findChild<QPushButton*>();
  cancel.setEnabled(true);
  dialog_->setMaximum(percent ? 100 : 0);
  while (!dialog_->wasCanceled() && !isDone()) {
    if (percent) dialog_->setValue(percent());
    QCoreApplication::processEvents();
  }
  cancel.setEnabled(false);
  cancel.repaint();
  return !dialog_->wasCanceled();
}

bool waitForAssets(QWidget* window, AssetLibrary& assets) {
  const auto percent = [&] {
    return 100 * assets.done() / std::max(assets.done() + static_cast<int>(assets.waiting().size()), 1);
  };
  return DialogWait(window, QObject::tr("Loading models and pictures…"))
      .until([&] { return assets.finish(20); }, percent);
}

}  // namespace limen
