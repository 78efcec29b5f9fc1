#include "editor/panels/waiting.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QLabel>
#include <QProgressDialog>

#include "editor/document/asset_library.h"

namespace limen {

bool waitUntil(QWidget* window, const QString& what, const std::function<bool()>& isDone,
               const std::function<int()>& percent) {
  constexpr int kPatience = 400;  // milliseconds
  QElapsedTimer waited;
  for (waited.start(); waited.elapsed() < kPatience;) {
    if (isDone()) return true;
  }
  QProgressDialog dialog(what, QObject::tr("Cancel"), 0, percent ? 100 : 0, window);
  dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
  dialog.setWindowTitle("Limen");
  dialog.setAutoReset(false);  // or at 100% it would go, and let the level be edited
  dialog.setWindowModality(Qt::ApplicationModal);
  dialog.show();
  while (!dialog.wasCanceled() && !isDone()) {
    if (percent) dialog.setValue(percent());
    QCoreApplication::processEvents();
  }
  return !dialog.wasCanceled();
}

bool waitForAssets(QWidget* window, AssetLibrary& assets) {
  const auto percent = [&] {
    return 100 * assets.done() / std::max(assets.done() + static_cast<int>(assets.waiting().size()), 1);
  };
  return waitUntil(window, QObject::tr("Loading models and pictures…"), [&] { return assets.finish(20); }, percent);
}

}  // namespace limen
