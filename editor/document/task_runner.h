// Runs the jobs that the user waits for, one at a time.
#pragma once

#include <QObject>

#include "editor/document/job.h"

namespace limen::inline document {

struct Task {
  QString name;  ///< such as "Saving hut.yaml"
  std::function<void()> onCancel;
  /// Estimated UI thread time to use the job's result. It counts toward the blocking time.
  std::chrono::microseconds followUpTime{0};
  /// If set, cancel() only asks the work to stop, and its result is still delivered.
  bool finishesOnCancel = false;
};

/// A quick task ends before run() returns. A slow one returns to the event loop, and signals started() and finished().
class TaskRunner : public QObject {
  Q_OBJECT

 public:
  /// Calls `work(JobContext)` on another thread, and then `done(result)` on this one.
  template <class Work, class Done>
  void run(Task task, Work work, Done done) {
    const auto job = std::make_shared<Job<std::invoke_result_t<Work, JobContext>>>(std::move(work));
    await(std::move(task), job, [job, done = std::move(done)] { done(job->take()); });
  }
  void await(Task task, const std::shared_ptr<JobBase>& job, std::function<void()> done);
  void cancel();

  bool isRunning() const { return job_ != nullptr; }
  /// Calls `callback` now if no task is running, and otherwise after finished(), unless `context` was destroyed.
  void whenIdle(QObject& context, const std::function<void()>& callback);
  /// Like whenIdle(), but queued through the event loop.
  void post(QObject& context, const std::function<void()>& callback);
  /// How long run() blocks before it treats a task as slow.
  void setBlockingTime(std::chrono::milliseconds time) { blockingTime_ = time; }

 signals:
  void started(const QString& name);
  void progressed(int percent);
  /// The job has ended, and its result is about to be used.
  void stopped();
  /// Emitted after the result was used, unless that started another slow task.
  void finished();

 private:
  /// Takes a copy of `handler`, since it clears the member that holds it.
  void complete(const std::function<void()>& handler);

  Task task_;
  std::shared_ptr<JobBase> job_;
  std::function<void()> done_;
  std::chrono::milliseconds blockingTime_{300};
};

}  // namespace limen::inline document
