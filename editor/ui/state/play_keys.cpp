#include "editor/ui/state/play_keys.h"

#include <array>

namespace limen::ui {

bool PlayKeys::isPlayKey(const QKeyEvent& event) {
  constexpr std::array keys{Qt::Key_Space, Qt::Key_Shift, Qt::Key_Control, Qt::Key_C,
                            Qt::Key_Left,  Qt::Key_Right, Qt::Key_Up,      Qt::Key_Down};
  return physicalKeyOf(event) || std::ranges::count(keys, event.key()) > 0;
}

void PlayKeys::handleKey(const QKeyEvent& event) {
  if (movementKeys_.handleKey(event) || event.isAutoRepeat() || !isPlayKey(event)) return;
  if (event.type() == QEvent::KeyPress) {
    otherKeys_.insert(event.key());
  } else {
    otherKeys_.erase(event.key());
  }
}

void PlayKeys::releaseAll() {
  movementKeys_.releaseAll();
  otherKeys_.clear();
}

glm::dvec2 PlayKeys::turnInput() const {
  const auto held = [&](Qt::Key key) { return otherKeys_.contains(key) ? 1 : 0; };
  return {held(Qt::Key_Left) - held(Qt::Key_Right), held(Qt::Key_Up) - held(Qt::Key_Down)};
}

}  // namespace limen::ui
