#include "editor/ui/viewport/mouse_look.h"

#include <QLineF>

namespace limen::ui {

MouseLook::Step MouseLook::follow(const QPointF& pointer, const QPointF& middle) {
  constexpr double kDegreesPerPixel = 0.16;
  constexpr double kLeash = 120;
  QPointF from = last_.value_or(pointer);
  const double strayed = QLineF(middle, pointer).length();
  // Events from before the jump may still be on their way. Those after it are nearer the middle than the last one.
  if (awaitsJump_ && strayed < QLineF(from, pointer).length()) {
    from = middle;
    awaitsJump_ = false;
  }
  last_ = pointer;
  const QPointF moved = (from - pointer) * kDegreesPerPixel;
  const bool recentre = strayed > kLeash && !awaitsJump_;
  awaitsJump_ |= recentre;
  return {{moved.x(), moved.y()}, recentre};
}

}  // namespace limen::ui
