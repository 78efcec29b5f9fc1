// An hour of random play. LIMEN_SOAK_SEED sets the seed of the first level.
#include <cstdlib>
#include <iostream>

#include "tests/benchmarks/benchmark.h"
#include "tests/soak/soak.h"

namespace limen::bench {
namespace {

void playSoak() {
  constexpr unsigned kLevels = 120;
  const char* seedText = std::getenv("LIMEN_SOAK_SEED");
  const unsigned first = seedText ? std::strtoul(seedText, nullptr, 10) : 1;
  test::SoakReport soak;
  for (unsigned seed = first; seed < first + kLevels; ++seed) test::soakLevel(seed, 3600.0 / kLevels, soak);
  for (const std::string& error : soak.errors) std::cout << error << '\n';
  report("escapes, NaNs and stuck players in an hour with 50 bodies", static_cast<double>(soak.errors.size()),
         "target 0");
  report("crossings by the player in that hour", soak.playerCrossings);
  report("crossings by bodies", soak.bodyCrossings);
  report("times that a traveller went round a space that wraps", soak.wraps);
  report("seconds that the player held a body", soak.ticksHolding / 120.0);
}

}  // namespace

LIMEN_BENCHMARK(playSoak)

}  // namespace limen::bench
