// Soak test: random input in random closed levels, with invariants checked every tick. The benchmarks use it too.
#pragma once

#include <random>

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// Gives the same numbers with every standard library, which the standard distributions do not guarantee.
class PortableRandom {
 public:
  explicit PortableRandom(unsigned seed) : engine_(seed) {}

  double between(double min, double max) { return min + (max - min) * (static_cast<double>(engine_()) / 0x1p32); }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  glm::dvec3 within(const glm::dvec3& half) {
    return {between(-half.x, half.x), between(-half.y, half.y), between(-half.z, half.z)};
  }

 private:
  std::mt19937 engine_;
};

/// Each space is one closed room about its origin, the object "SPACE-room". There are 50 bodies. An even seed
/// gives movers and moving portals too. Two seeds in four give gravity volumes, and two spaces that wrap: their walls
/// have holes, "SPACE-hole-AXIS", that lead into their copies.
Level randomLevel(unsigned seed);

struct SoakReport {
  std::vector<std::string> errors;  ///< escapes, NaNs and a stuck player
  int playerCrossings = 0;
  int bodyCrossings = 0;
  int ticksHolding = 0;
  int wraps = 0;  ///< how often a traveller left a cell
};

/// Adds to `report`.
void soakLevel(unsigned seed, double seconds, SoakReport& report);

}  // namespace limen::test
