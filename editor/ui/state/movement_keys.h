// Tracks which movement keys are held, by physical position: W A S D is Z Q S D on a French keyboard.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <set>

class QKeyEvent;

namespace limen::ui {

/// Named after the US layout.
enum class PhysicalKey { w, a, s, d, q, e };

std::optional<PhysicalKey> physicalKeyOf(const QKeyEvent& event);

class MovementKeys {
 public:
  /// Handles a press or a release. Returns whether it was a movement key.
  bool handleKey(const QKeyEvent& event);
  void releaseAll() { held_.clear(); }

  bool any() const { return !held_.empty(); }
  /// Right, up and forward, each −1, 0 or 1.
  glm::dvec3 direction() const;

 private:
  std::set<PhysicalKey> held_;
};

}  // namespace limen::ui
