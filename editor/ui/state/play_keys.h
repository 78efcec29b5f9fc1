// The keys that steer the player, as they are pressed and released.
#pragma once

#include "editor/ui/state/movement_keys.h"

namespace limen::ui {

class PlayKeys {
 public:
  /// Whether it is one of them, and so no command's shortcut during play.
  static bool includes(const QKeyEvent& event);

  void follow(const QKeyEvent& event);
  void releaseAll();

  bool any() const { return moving_.any() || !others_.empty(); }
  /// Right, up and forward.
  glm::dvec3 direction() const { return moving_.direction(); }
  /// To the left and up, each −1, 0 or 1, from the arrow keys.
  glm::dvec2 turning() const;
  bool runs() const;
  bool crouches() const;

 private:
  MovementKeys moving_;
  std::set<int> others_;
};

}  // namespace limen::ui
