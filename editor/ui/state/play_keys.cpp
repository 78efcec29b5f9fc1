#include "editor/ui/state/play_keys.h"

#include <QKeyEvent>
#include <array>

namespace limen::ui {

bool PlayKeys::includes(const QKeyEvent& event) {
  constexpr std::array keys{Qt::Key_Space, Qt::Key_Shift, Qt::Key_Control, Qt::Key_C,
                            Qt::Key_Left,  Qt::Key_Right, Qt::Key_Up,      Qt::Key_Down};
  return placeOf(event) || std::ranges::count(keys, event.key()) > 0;
}

void PlayKeys::follow(const QKeyEvent& event) {
  if (moving_.follow(event) || event.isAutoRepeat() || !includes(event)) return;
  if (event.type() == QEvent::KeyPress) {
    others_.insert(event.key());
  } else {
    others_.erase(event.key());
  }
}

void PlayKeys::releaseAll() {
  moving_.releaseAll();
  others_.clear();
}

glm::dvec2 PlayKeys::turning() const {
  const auto held = [&](Qt::Key key) { return others_.contains(key) ? 1 : 0; };
  return {held(Qt::Key_Left) - held(Qt::Key_Right), held(Qt::Key_Up) - held(Qt::Key_Down)};
}

bool PlayKeys::runs() const { return others_.contains(Qt::Key_Shift); }

bool PlayKeys::crouches() const { return others_.contains(Qt::Key_Control) || others_.contains(Qt::Key_C); }

}  // namespace limen::ui
