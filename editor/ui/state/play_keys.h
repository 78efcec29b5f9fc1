// Tracks which of the player's control keys are held.
#pragma once

#include <QKeyEvent>

#include "editor/ui/state/movement_keys.h"

namespace limen::ui {

class PlayKeys {
 public:
  /// During play, these keys override command shortcuts.
  static bool isPlayKey(const QKeyEvent& event);

  void handleKey(const QKeyEvent& event);
  void releaseAll();

  bool any() const { return movementKeys_.any() || !otherKeys_.empty(); }
  /// Right, up and forward.
  glm::dvec3 direction() const { return movementKeys_.direction(); }
  /// To the left and up, each −1, 0 or 1, from the arrow keys.
  glm::dvec2 turnInput() const;
  bool isRunning() const { return otherKeys_.contains(Qt::Key_Shift); }
  bool isCrouching() const { return otherKeys_.contains(Qt::Key_Control) || otherKeys_.contains(Qt::Key_C); }

 private:
  MovementKeys movementKeys_;
  std::set<int> otherKeys_;
};

}  // namespace limen::ui
