// Work on another thread, and waiting for it.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <stop_token>

namespace limen {

/// Never behind other work.
void startThread(std::function<void()> work);

/// Blocks for so long if it is not.
template <class Value>
bool isReady(const std::future<Value>& result, int milliseconds = 20) {
  return result.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
}

/// A job that is dropped tells its work to stop, but does not wait for it. So the work must own all that it uses.
template <class Value>
class Job {
 public:
  explicit Job(std::function<Value(const std::stop_token&)> work) {
    const auto task = std::make_shared<std::packaged_task<Value(const std::stop_token&)>>(std::move(work));
    result_ = task->get_future();
    startThread([task, stop = stop_.get_token()] { (*task)(stop); });
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { stop_.request_stop(); }

  bool isDone(int milliseconds = 20) const { return isReady(result_, milliseconds); }
  Value take() { return result_.get(); }

 private:
  std::stop_source stop_;
  std::future<Value> result_;
};

/// One wait of the designer's, which may span several jobs. This one shows nothing and cannot be cancelled.
class Wait {
 public:
  virtual ~Wait() = default;
  /// Tells of work that will follow the last job, and that counts toward the wait.
  virtual void expectMore(std::chrono::microseconds /*time*/) {}
  /// Left out where it cannot be known.
  using Percent = std::function<int()>;
  /// `isDone` should block for a moment. Returns false if the wait was cancelled.
  virtual bool until(const std::function<bool()>& isDone, const Percent& percent);

  /// Runs a Job, whose work may take a std::stop_token. Returns nothing if it was cancelled.
  template <class Work>
  auto resultOf(Work work, const Percent& percent = {}) {
    auto stoppable = [work = std::move(work)](const std::stop_token& stop) mutable {
      if constexpr (std::invocable<Work>) {
        return work();
      } else {
        return work(stop);
      }
    };
    Job<std::invoke_result_t<decltype(stoppable), std::stop_token>> job(std::move(stoppable));
    return until([&] { return job.isDone(); }, percent) ? std::optional(job.take()) : std::nullopt;
  }
};

}  // namespace limen
