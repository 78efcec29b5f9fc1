// Waits for work in the background. Once that takes a while, a dialog shows how far it is and can cancel it.
#pragma once

#include <QElapsedTimer>
#include <QString>
#include <optional>

#include "editor/document/job.h"

class QProgressDialog;
class QWidget;

namespace limen {

class AssetLibrary;

/// Its dialog stays for as long as it does.
class DialogWait : public Wait {
 public:
  /// `percent` is left out where it cannot be known.
  DialogWait(QWidget* window, QString what, std::function<int()> percent = {});
  ~DialogWait() override;

  bool until(const std::function<bool()>& isDone) override;

 private:
  QWidget* window_;
  QString what_;
  std::function<int()> percent_;
  QElapsedTimer waited_;
  std::unique_ptr<QProgressDialog> dialog_;
};

bool waitForAssets(QWidget* window, AssetLibrary& assets);

/// Runs a Job, whose work may take a std::stop_token. Returns nothing if it was cancelled.
template <class Work>
auto waitFor(QWidget* window, const QString& what, Work work, const std::function<int()>& percent = {}) {
  auto stoppable = [work = std::move(work)](const std::stop_token& stop) mutable {
    if constexpr (std::invocable<Work>) {
      return work();
    } else {
      return work(stop);
    }
  };
  Job<std::invoke_result_t<decltype(stoppable), std::stop_token>> job(std::move(stoppable));
  return DialogWait(window, what, percent).until([&] { return job.isDone(); }) ? std::optional(job.take())
                                                                               : std::nullopt;
}

}  // namespace limen
