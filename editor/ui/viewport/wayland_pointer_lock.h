// Mouse look on Wayland, where a program may not move the pointer back to the middle.
#pragma once

#include <QPointF>
#include <QWindow>
#include <functional>
#include <memory>

namespace limen::ui {

/// While it lives, the pointer is hidden and stays where it is, and the mouse's movement goes to a callback.
class WaylandPointerLock {
 public:
  using Callback = std::function<void(const QPointF& pixels)>;

  /// Null on other window systems, or if the compositor or the build lacks the protocols.
  static std::unique_ptr<WaylandPointerLock> create(QWindow* window, const Callback& onMoved);
  virtual ~WaylandPointerLock() = default;
};

}  // namespace limen::ui
