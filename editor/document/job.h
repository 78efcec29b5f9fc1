// Work on another thread, which signals its progress and its end.
#pragma once

#include <QFutureWatcher>
#include <functional>
#include <future>
#include <stop_token>

namespace limen::inline document {

struct JobContext {
  std::stop_token stop;
  std::function<void(int percent)> reportProgress;
};

/// Destroying a job asks its work to stop, but does not wait for it. So the work must own all that it uses.
class JobBase : public QFutureWatcher<void> {
 public:
  ~JobBase() override { requestStop(); }

  void requestStop() { stop_.request_stop(); }
  /// Returns whether the work ended within `timeout`.
  virtual bool waitFor(std::chrono::milliseconds timeout) const = 0;

 protected:
  void start(std::function<void(const JobContext&)> work);

 private:
  std::stop_source stop_;
};

template <class Value>
class Job : public JobBase {
 public:
  explicit Job(std::function<Value(const JobContext&)> work) {
    const auto task = std::make_shared<std::packaged_task<Value(const JobContext&)>>(std::move(work));
    result_ = task->get_future();
    start([task](const JobContext& context) { (*task)(context); });
  }

  bool waitFor(std::chrono::milliseconds timeout) const override {
    return result_.wait_for(timeout) == std::future_status::ready;
  }
  Value take() { return result_.get(); }

 private:
  std::future<Value> result_;
};

}  // namespace limen::inline document
