// Measures the CPU and GPU time of a frame's passes.
#pragma once

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

/// Portal views interleave the passes, so each may be entered many times. Outside a timed frame it does nothing.
class PassTimer : NonCopyable {
 public:
  ~PassTimer();

  /// A software rasteriser draws all passes of one tile together. So it must finish each pass before the next begins.
  void beginFrame(bool isSoftware);
  void enter(RenderPass pass);
  std::optional<PassTimes> endFrame();

 private:
  using Clock = std::chrono::steady_clock;

  void markBoundary();

  std::optional<PassTimes> times_;
  bool isSoftware_ = false;
  std::vector<RenderPass> entered_;
  std::vector<GLuint> queries_;  // at the start of each entered pass, and at the end of the last
  Clock::time_point start_;      // of the current pass
};

}  // namespace limen::renderer
