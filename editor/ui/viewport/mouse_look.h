// Turns mouse movement into angles, without the pointer running into the edge of the screen.
#pragma once

#include <QPointF>
#include <glm/glm.hpp>
#include <optional>

namespace limen::ui {

/// It measures from one event to the next, and asks for the pointer to be put back in the middle when it strays.
/// Where that is refused, as on Wayland, the steps are still right.
class MouseLook {
 public:
  struct Step {
    glm::dvec2 degrees{0};  ///< to the left, and up
    bool recentre = false;
  };

  void begin(std::optional<QPointF> pointer) {
    last_ = pointer;
    awaitsJump_ = false;
  }
  Step follow(const QPointF& pointer, const QPointF& middle);

 private:
  std::optional<QPointF> last_;
  bool awaitsJump_ = false;
};

}  // namespace limen::ui
