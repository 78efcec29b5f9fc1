#include "editor/ui/state/movement_keys.h"

#include <QKeyEvent>
#include <array>

namespace limen::ui {

std::optional<PhysicalKey> placeOf(const QKeyEvent& event) {
  constexpr std::array letters{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E};
  constexpr std::array<quint32, 6> scanCodes{17, 30, 31, 32, 16, 18};
#ifdef Q_OS_WIN
  constexpr quint32 kOffset = 0;
#else
  constexpr quint32 kOffset = 8;  // X11 and Wayland count from 8.
#endif
  for (std::size_t index = 0; index < letters.size(); ++index) {
    // macOS gives no scan code, nor does a key that software pressed.
    const bool here = event.nativeScanCode() > 1 ? event.nativeScanCode() == scanCodes[index] + kOffset
                                                 : event.key() == letters[index];
    if (here) return static_cast<PhysicalKey>(index);
  }
  return {};
}

bool MovementKeys::follow(const QKeyEvent& event) {
  const auto place = placeOf(event);
  if (!place) return false;
  if (event.isAutoRepeat()) return true;
  if (event.type() == QEvent::KeyPress) {
    held_.insert(*place);
  } else {
    held_.erase(*place);
  }
  return true;
}

glm::dvec3 MovementKeys::direction() const {
  const auto axis = [&](PhysicalKey more, PhysicalKey less) {
    return (held_.contains(more) ? 1 : 0) - (held_.contains(less) ? 1 : 0);
  };
  return {axis(PhysicalKey::d, PhysicalKey::a), axis(PhysicalKey::e, PhysicalKey::q),
          axis(PhysicalKey::w, PhysicalKey::s)};
}

}  // namespace limen::ui
