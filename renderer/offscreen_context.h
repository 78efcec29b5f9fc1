// A GL context that needs no window.
#pragma once

#include <memory>

namespace limen::renderer {

class OffscreenContext {
 public:
  virtual ~OffscreenContext() = default;

  virtual bool makeCurrent() const = 0;
};

/// A surfaceless EGL context, which needs no display either. Null if the system or its drivers have none.
std::unique_ptr<OffscreenContext> createEglContext();

}  // namespace limen::renderer
