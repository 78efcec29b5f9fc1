// Solves an island's contacts and hinges with Bullet's sequential impulse solver.
#pragma once

#include "editor/engine/physics/dynamics/island.h"

namespace limen::physics {

class IslandSolver {
 public:
  IslandSolver();
  ~IslandSolver();

  /// Applies one tick of gravity, and sets each member's `solved` and each contact's impulses.
  void solve(Island& island);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::physics
