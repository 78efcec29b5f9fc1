#include "editor/document/job.h"

#include <QThreadPool>

namespace limen {

void startThread(std::function<void()> work) {
  QThreadPool& pool = *QThreadPool::globalInstance();
  pool.setMaxThreadCount(std::max(pool.maxThreadCount(), pool.activeThreadCount() + 1));
  pool.start(std::move(work));
}

bool Wait::until(const std::function<bool()>& isDone, const Percent& /*percent*/) {
  while (!isDone()) {
  }
  return true;
}

}  // namespace limen
