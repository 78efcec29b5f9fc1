// Waits for work in the background. Once that takes a while, a dialog shows how far it is and can cancel it.
#pragma once

#include <QString>

#include "editor/document/job.h"

class QProgressDialog;
class QWidget;

namespace limen {

class AssetLibrary;

/// Its dialog stays for as long as it does.
class DialogWait : public Wait {
 public:
  DialogWait(QWidget* window, QString what);
  ~DialogWait() override;

  void expectMore(std::chrono::microseconds time) override { more_ = time; }
  bool until(const std::function<bool()>& isDone, const Percent& percent) override;

 private:
  QWidget* window_;
  QString what_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::microseconds more_{0};
  std::unique_ptr<QProgressDialog> dialog_;
};

bool waitForAssets(QWidget* window, AssetLibrary& assets);

/// For work that leads to no edit; for other work see Document::waitFor().
template <class Work>
auto waitFor(QWidget* window, const QString& what, Work work) {
  return DialogWait(window, what).resultOf(std::move(work));
}

}  // namespace limen
