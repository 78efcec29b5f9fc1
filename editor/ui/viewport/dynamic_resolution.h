// Lowers the render resolution while a viewport moves, if frames are slow.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

namespace limen::ui {

class DynamicResolution {
 public:
  /// Returns this frame's downscale factor per axis; 1 is full resolution.
  double beginFrame(bool mayDownscale) { return frameFactor_ = mayDownscale ? targetFactor_ : 1; }
  bool wasDownscaled() const { return frameFactor_ > 1; }

  void endFrame(double milliseconds) {
    // Use the faster of the last two frames, since one may have included a shader compile.
    const double fullResTime = milliseconds * frameFactor_ * frameFactor_;
    const double idealFactor =
        std::sqrt(std::min(fullResTime, std::exchange(lastFullResTime_, fullResTime)) / kMaxFrameTime);
    // Coarse steps and hysteresis keep the resolution from flickering.
    if (idealFactor > targetFactor_ * 1.15 || idealFactor < targetFactor_ - 0.6)
      targetFactor_ = std::clamp(std::ceil(idealFactor * 2) / 2, 1.0, kMaxDownscale);
  }

 private:
  static constexpr double kMaxFrameTime = 50;  // milliseconds
  static constexpr double kMaxDownscale = 2.5;

  double targetFactor_ = 1;
  double frameFactor_ = 1;
  double lastFullResTime_ = 0;
};

}  // namespace limen::ui
