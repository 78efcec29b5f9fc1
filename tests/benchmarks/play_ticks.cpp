// What portals add to a tick, and what it costs to start playing a large level.
#include "editor/engine/gameplay/simulation.h"
#include "tests/benchmarks/benchmark.h"

namespace limen::bench {
namespace {

Object& addBlock(std::vector<Object>& objects, const glm::dvec3& position, const glm::dvec3& size) {
  Object& object = objects.emplace_back();
  object.id = "object-" + std::to_string(objects.size());
  object.space = "yard";
  object.position = position;
  object.size = size;
  return object;
}

Level yardOf(const std::vector<Object>& objects) {
  Level level;
  Space space;
  space.id = "yard";
  level.spaces.put(space);
  for (const Object& object : objects) level.objects.put(object);
  return level;
}

/// 200 crates that slide without end, 20 of them along inside a doorway each.
Level slidingCrates(bool withPortals) {
  std::vector<Object> objects;
  addBlock(objects, {0, -0.5, 0}, {400, 1, 400});
  addBlock(objects, {38, 2, -0.1}, {84, 4, 0.2});
  for (int index = 0; index < 200; ++index) {
    const std::div_t cell = std::div(index, 20);
    addBlock(objects, {cell.rem * 4, 0.3, 0.05 + cell.quot * 2}, glm::dvec3(0.6)).body = Body{10, {0.05, 0, 0}, 0};
    if (cell.quot == 0 && !withPortals) addBlock(objects, {cell.rem * 4, 1.5, -0.1}, {2, 3, 0.2}).cut = true;
  }
  Level level = yardOf(objects);
  for (int index = 0; index < 40 && withPortals; ++index) {
    const std::div_t pair = std::div(index, 2);
    Portal portal;
    portal.id = "portal-" + std::to_string(index);
    portal.link = "portal-" + std::to_string(index ^ 1);
    portal.space = "yard";
    portal.position = {pair.quot * 4, 1.5, pair.rem * -50};
    portal.size = {2, 3};
    level.portals.put(portal);
  }
  return level;
}

void playTicks() {
  gameplay::Simulation withPortals(Geometry(slidingCrates(true)), {"yard", {0, 0, 40}});
  gameplay::Simulation withDoorways(Geometry(slidingCrates(false)), {"yard", {0, 0, 40}});
  // In turns, so that a change in the machine's load weighs on both.
  constexpr int kTurns = 60;
  double portals = 0;
  double doorways = 0;
  for (int turn = 0; turn < kTurns; ++turn) {
    portals += medianSeconds(9, [&] { withPortals.tick(); }) / kTurns;
    doorways += medianSeconds(9, [&] { withDoorways.tick(); }) / kTurns;
  }
  report("a tick of 200 awake bodies, 20 in portals, over plain doorways", portals / doorways, "target 2 or less");
  report("real time over the time that those ticks take", kTick / portals);
}

}  // namespace

LIMEN_BENCHMARK(playTicks)

}  // namespace limen::bench
