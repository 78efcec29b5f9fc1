#include "editor/ui/state/movement_keys.h"

#include <QKeyEvent>
#include <array>

namespace limen::ui {

std::optional<PhysicalKey> physicalKeyOf(const QKeyEvent& event) {
  constexpr std::array keyCodes{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E};
  constexpr std::array<quint32, 6> scanCodes{17, 30, 31, 32, 16, 18};
#ifdef Q_OS_WIN
  constexpr quint32 kOffset = 0;
#else
  constexpr quint32 kOffset = 8;  // X11 and Wayland count from 8.
#endif
  for (std::size_t index = 0; index < keyCodes.size(); ++index) {
    // There is no scan code on macOS, or in a synthetic event.
    const bool matches = event.nativeScanCode() > 1 ? event.nativeScanCode() == scanCodes[index] + kOffset
                                                    : event.key() == keyCodes[index];
    if (matches) return static_cast<PhysicalKey>(index);
  }
  return {};
}

bool MovementKeys::handleKey(const QKeyEvent& event) {
  const auto key = physicalKeyOf(event);
  if (!key) return false;
  if (event.isAutoRepeat()) return true;
  if (event.type() == QEvent::KeyPress) {
    held_.insert(*key);
  } else {
    held_.erase(*key);
  }
  return true;
}

glm::dvec3 MovementKeys::direction() const {
  const auto axis = [&](PhysicalKey positive, PhysicalKey negative) {
    return (held_.contains(positive) ? 1 : 0) - (held_.contains(negative) ? 1 : 0);
  };
  return {axis(PhysicalKey::d, PhysicalKey::a), axis(PhysicalKey::e, PhysicalKey::q),
          axis(PhysicalKey::w, PhysicalKey::s)};
}

}  // namespace limen::ui
