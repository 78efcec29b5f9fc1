#include "editor/panels/waiting.h"

#include <QCoreApplication>
#include <QLabel>
#include <QProgressDialog>

#include "editor/document/asset_library.h"

namespace limen {

DialogWait::DialogWait(QWidget* window, QString what) : window_(window), what_(std::move(what)) { waited_.start(); }

DialogWait::~DialogWait() = default;

bool DialogWait::until(const std::function<bool()>& isDone, const Percent& percent) {
  constexpr int kPatience = 300;  // milliseconds
  while (!dialog_) {
    if (isDone()) return true;
    if (waited_.elapsed() < kPatience) continue;
    dialog_ = std::make_unique<QProgressDialog>(what_, QObject::tr("Cancel"), 0, 0, window_);
    dialog_->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    dialog_->setWindowTitle("Limen");
    dialog_->setAutoReset(false);  // or at 100% it would go, and let the level be edited
    dialog_->setWindowModality(Qt::ApplicationModal);
    dialog_->show();
  }
  dialog_->setMaximum(percent ? 100 : 0);
  while (!dialog_->wasCanceled() && !isDone()) {
    if (percent) dialog_->setValue(percent());
    QCoreApplication::processEvents();
  }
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
