#include "editor/document/job.h"

#include <QPromise>
#include <QThreadPool>

namespace limen::inline document {

void JobBase::start(std::function<void(const JobContext&)> work) {
  const auto promise = std::make_shared<QPromise<void>>();
  promise->start();
  setFuture(promise->future());
  // A job never queues behind another, which may have been cancelled and still be running.
  QThreadPool& pool = *QThreadPool::globalInstance();
  pool.setMaxThreadCount(std::max(pool.maxThreadCount(), pool.activeThreadCount() + 1));
  pool.start([promise, work = std::move(work), stop = stop_.get_token()] {
    work({stop, [&](int percent) { promise->setProgressValue(percent); }});
    promise->finish();
  });
}

}  // namespace limen::inline document
