// Converts mouse movement into look angles, and keeps the pointer away from the edge of the screen.
#pragma once

#include <QPointF>
#include <glm/glm.hpp>
#include <optional>

namespace limen::ui {

/// Measures deltas between events, and asks for the pointer to be recentred when it gets far from the middle. The
/// deltas stay correct where the pointer cannot be moved.
class MouseLook {
 public:
  struct Step {
    glm::dvec2 degrees{0};  ///< to the left, and up
    bool recentre = false;
  };

  static glm::dvec2 degreesOf(const QPointF& pixels) { return glm::dvec2(pixels.x(), pixels.y()) * -0.16; }

  void begin(std::optional<QPointF> pointer) {
    last_ = pointer;
    awaitsRecentre_ = false;
  }
  Step update(const QPointF& pointer, const QPointF& middle);

 private:
  std::optional<QPointF> last_;
  bool awaitsRecentre_ = false;
};

}  // namespace limen::ui
