// What portals add to the cost of a simulation tick.
#include "editor/engine/gameplay/simulation.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"

namespace limen::bench {
namespace {

Object& addBlock(std::vector<Object>& objects, const glm::dvec3& position, const glm::dvec3& size) {
  const Id id = "object-" + std::to_string(objects.size() + 1);
  return objects.emplace_back(test::makeObject(id, Shape::box, position, size));
}

/// 200 frictionless sliding crates, 20 of which slide sideways inside a doorway or a portal.
Level slidingCrates(bool withPortals) {
  std::vector<Object> objects;
  addBlock(objects, {0, -0.5, 0}, {400, 1, 400});
  addBlock(objects, {38, 2, -0.1}, {84, 4, 0.2});
  for (int index = 0; index < 200; ++index) {
    const std::div_t cell = std::div(index, 20);
    addBlock(objects, {cell.rem * 4, 0.3, 0.05 + cell.quot * 2}, glm::dvec3(0.6)).body = Body{10, {0.05, 0, 0}, 0};
    if (cell.quot == 0 && !withPortals) addBlock(objects, {cell.rem * 4, 1.5, -0.1}, {2, 3, 0.2}).cut = true;
  }
  Level level = test::levelWith(objects);
  for (int index = 0; index < 40 && withPortals; ++index) {
    const std::div_t pair = std::div(index, 2);
    level.portals.put(test::makePortal("portal-" + std::to_string(index), {pair.quot * 4, 1.5, pair.rem * -50}, {},
                                       {2, 3}, "portal-" + std::to_string(index ^ 1)));
  }
  return level;
}

void playTicks() {
  gameplay::Simulation withPortals(Geometry(slidingCrates(true)), {"here", {0, 0, 40}});
  gameplay::Simulation withDoorways(Geometry(slidingCrates(false)), {"here", {0, 0, 40}});
  // Alternate them, so that a change in the machine's load affects both.
  constexpr int kRounds = 60;
  double portals = 0;
  double doorways = 0;
  for (int round = 0; round < kRounds; ++round) {
    portals += medianSeconds(9, [&] { withPortals.tick(); }) / kRounds;
    doorways += medianSeconds(9, [&] { withDoorways.tick(); }) / kRounds;
  }
  report("a tick of 200 awake bodies, 20 in portals, over plain doorways", portals / doorways, "target 2 or less");
  report("real time over the time that those ticks take", kTick / portals);
}

}  // namespace

LIMEN_BENCHMARK(playTicks)

}  // namespace limen::bench
