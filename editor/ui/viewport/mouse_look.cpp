#include "editor/ui/viewport/mouse_look.h"

#include <QLineF>

namespace limen::ui {

MouseLook::Step MouseLook::update(const QPointF& pointer, const QPointF& middle) {
  constexpr double kRecentreDistance = 120;
  QPointF from = last_.value_or(pointer);
  const double distance = QLineF(middle, pointer).length();
  // Events from before recentring may still arrive. Later ones are nearer the middle than the last position.
  if (awaitsRecentre_ && distance < QLineF(from, pointer).length()) {
    from = middle;
    awaitsRecentre_ = false;
  }
  last_ = pointer;
  const bool recentre = distance > kRecentreDistance && !awaitsRecentre_;
  awaitsRecentre_ |= recentre;
  return {degreesOf(pointer - from), recentre};
}

}  // namespace limen::ui
