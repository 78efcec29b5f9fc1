// A value that goes from one state to another in a number of ticks.
#pragma once

#include <cstdint>

#include "editor/engine/level/motion.h"

namespace limen::gameplay {

template <class T>
class Tween {
 public:
  Tween() = default;
  explicit Tween(const T& value) : from_(value), to_(value) {}

  const T& target() const { return to_; }
  bool isDone() const { return elapsed_ >= ticks_; }
  T value() const {
    if (isDone()) return to_;
    return from_ + (to_ - from_) * eased(ease_, static_cast<double>(elapsed_) / static_cast<double>(ticks_));
  }

  /// Starts from its current value.
  void goTo(const T& target, std::int64_t ticks, Ease ease = Ease::none) {
    from_ = value();
    to_ = target;
    ticks_ = from_ == to_ ? 0 : ticks;
    elapsed_ = 0;
    ease_ = ease;
  }
  void tick() { elapsed_ += isDone() ? 0 : 1; }

 private:
  T from_{};
  T to_{};
  std::int64_t ticks_ = 0;
  std::int64_t elapsed_ = 0;
  Ease ease_ = Ease::none;
};

}  // namespace limen::gameplay
