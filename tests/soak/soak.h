// Random input in random closed levels, watched for what must never happen. The tests and the benchmarks share it.
#pragma once

#include <random>

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// The same numbers from every standard library, which its distributions do not promise.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32); }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double share) { return between(0, 1) < share; }
  glm::dvec3 within(const glm::dvec3& half) {
    return {between(-half.x, half.x), between(-half.y, half.y), between(-half.z, half.z)};
  }

 private:
  std::mt19937 engine_;
};

/// Each space is one closed room about its origin, the object "SPACE-room". There are 50 bodies.
Level randomLevel(unsigned seed);

struct Soak {
  std::vector<std::string> faults;  ///< escapes, numbers that are none, and a stuck player
  int playerCrossings = 0;
  int bodyCrossings = 0;
  int ticksHolding = 0;
};

/// Adds to `soak`.
void soakLevel(unsigned seed, double seconds, Soak& soak);

}  // namespace limen::test
