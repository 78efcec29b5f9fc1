#include "editor/document/task_runner.h"

#include <QTimer>

namespace limen::inline document {

void TaskRunner::await(Task task, const std::shared_ptr<JobBase>& job, std::function<void()> done) {
  if (isRunning()) return whenIdle(*this, [this, task, job, done] { await(task, job, done); });
  const auto blocking = std::chrono::duration_cast<std::chrono::milliseconds>(blockingTime_ - task.followUpTime);
  if (blocking.count() > 0 && job->waitFor(blocking)) return done();
  task_ = std::move(task);
  job_ = job;
  done_ = std::move(done);
  // Deferred, since completing destroys the job. Before a long follow-up, the progress dialog gets time to appear.
  const auto onFinished = [this, awaited = std::weak_ptr(job), delay = task_.followUpTime > blockingTime_ ? 100 : 0] {
    QTimer::singleShot(delay, this, [this, awaited] {
      if (job_ && job_ == awaited.lock()) complete(std::exchange(done_, {}));
    });
  };
  connect(job.get(), &JobBase::finished, this, onFinished);
  connect(job.get(), &JobBase::progressValueChanged, this, &TaskRunner::progressed);
  if (job->isFinished()) onFinished();
  emit started(QString(task_.name));
}

void TaskRunner::cancel() {
  if (!job_) return;
  job_->requestStop();
  if (!task_.finishesOnCancel) complete(std::exchange(task_.onCancel, {}));
}

void TaskRunner::complete(const std::function<void()>& handler) {
  job_.reset();
  task_ = {};
  done_ = {};
  emit stopped();
  if (handler) handler();
  if (!isRunning()) emit finished();
}

void TaskRunner::whenIdle(QObject& context, const std::function<void()>& callback) {
  if (!isRunning()) return callback();
  const auto retry = [this, &context, callback] { whenIdle(context, callback); };
  connect(this, &TaskRunner::finished, &context, retry, Qt::SingleShotConnection);
}

void TaskRunner::post(QObject& context, const std::function<void()>& callback) {
  QMetaObject::invokeMethod(
      &context, [this, &context, callback] { whenIdle(context, callback); }, Qt::QueuedConnection);
}

}  // namespace limen::inline document
