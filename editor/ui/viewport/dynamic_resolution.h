// Trades pixels for frames while a view moves, where the device is slow.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

namespace limen::ui {

class DynamicResolution {
 public:
  /// How many of the screen's pixels, each way, one of this frame's covers.
  double begin(bool mayBeCoarse) { return used_ = mayBeCoarse ? wanted_ : 1; }
  bool wasCoarse() const { return used_ > 1; }

  void end(double milliseconds) {
    // The quicker of two, since one alone may have been compiling a shader.
    const double cost = milliseconds * used_ * used_;
    const double fitting = std::sqrt(std::min(cost, std::exchange(lastCost_, cost)) / kSlowestFrame);
    // In few steps, and not back at once, so that the picture does not flicker between them.
    if (fitting > wanted_ * 1.15 || fitting < wanted_ - 0.6)
      wanted_ = std::clamp(std::ceil(fitting * 2) / 2, 1.0, kCoarsest);
  }

 private:
  static constexpr double kSlowestFrame = 50;  // milliseconds
  static constexpr double kCoarsest = 2.5;

  double wanted_ = 1;
  double used_ = 1;
  double lastCost_ = 0;
};

}  // namespace limen::ui
