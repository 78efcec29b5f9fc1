#include "renderer/gl/pass_timer.h"

#include <utility>

namespace limen::renderer {

PassTimer::~PassTimer() { glDeleteQueries(static_cast<GLsizei>(queries_.size()), queries_.data()); }

void PassTimer::beginFrame(bool isSoftware) {
  times_ = PassTimes();
  isSoftware_ = isSoftware;
  entered_.clear();
}

void PassTimer::enter(RenderPass pass) {
  if (!times_ || (!entered_.empty() && entered_.back() == pass)) return;
  markBoundary();
  entered_.push_back(pass);
}

std::optional<PassTimes> PassTimer::endFrame() {
  if (times_) markBoundary();
  for (std::size_t index = 0; times_ && index < entered_.size(); ++index) {
    const std::uint64_t nanoseconds = readTimestamp(queries_[index + 1]) - readTimestamp(queries_[index]);
    (*times_)[static_cast<std::size_t>(entered_[index])].gpu += static_cast<double>(nanoseconds) / 1e6;
  }
  return std::exchange(times_, std::nullopt);
}

void PassTimer::markBoundary() {
  if (!entered_.empty()) {
    (*times_)[static_cast<std::size_t>(entered_.back())].cpu +=
        std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }
  if (queries_.size() == entered_.size()) glGenQueries(1, &queries_.emplace_back());
  recordTimestamp(queries_[entered_.size()]);
  if (isSoftware_) glFinish();
  start_ = Clock::now();
}

}  // namespace limen::renderer
