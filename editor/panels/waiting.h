// Waits for work in the background. Once that takes a while, a dialog shows how far it is and can cancel it.
#pragma once

#include <QThreadPool>
#include <future>
#include <optional>

class QWidget;

namespace limen {

class AssetLibrary;

/// `isDone` may block for a moment. `percent` is left out where it cannot be known. Returns false if it was cancelled.
bool waitUntil(QWidget* window, const QString& what, const std::function<bool()>& isDone,
               const std::function<int()>& percent = {});

bool waitForAssets(QWidget* window, AssetLibrary& assets);

/// Blocks for a moment if it is not.
template <class Value>
bool isReady(const std::future<Value>& result) {
  return result.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
}

/// Work that is cancelled runs on unheeded, so it must own all that it uses.
template <class Work>
auto waitFor(QWidget* window, const QString& what, Work work, const std::function<int()>& percent = {})
    -> std::optional<decltype(work())> {
  const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
  auto result = task->get_future();
  QThreadPool::globalInstance()->start([task] { (*task)(); });
  if (!waitUntil(window, what, [&] { return isReady(result); }, percent)) return {};
  return result.get();
}

}  // namespace limen
