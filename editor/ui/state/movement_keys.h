// The movement keys that are down. They go by their place on the keyboard, so W A S D is Z Q S D on a French one.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <set>

class QKeyEvent;

namespace limen::ui {

/// Named for what an American keyboard has there.
enum class PhysicalKey { w, a, s, d, q, e };

std::optional<PhysicalKey> placeOf(const QKeyEvent& event);

class MovementKeys {
 public:
  /// Takes a press or a release. Returns whether it was of a movement key.
  bool follow(const QKeyEvent& event);
  void releaseAll() { held_.clear(); }

  bool any() const { return !held_.empty(); }
  /// Right, up and forward, each −1, 0 or 1.
  glm::dvec3 direction() const;

 private:
  std::set<PhysicalKey> held_;
};

}  // namespace limen::ui
