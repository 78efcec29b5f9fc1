// What a bake costs, in CPU time.
#include <ctime>

#include "editor/bake/baker.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"

namespace limen::bench {
namespace {

double cpuSecondsToBake(const Level& level, scene::SharedBake& bake) {
  const std::clock_t start = std::clock();
  bake = bake::bakeLevel(level, {bake}).value().bake;
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// In one space, 30 m apart, each with a light and a table.
Level litRooms(int count) {
  Level level = test::levelWith({});
  for (int index = 0; index < count; ++index) {
    const Id id = std::to_string(index);
    const glm::dvec3 floor(30 * index, 0, 0);
    level.objects.put(test::makeObject("room-" + id, Shape::room, floor + glm::dvec3(0, 1.5, 0), {6, 3, 6}));
    level.objects.put(test::makeObject("table-" + id, Shape::box, floor + glm::dvec3(1, 0.4, 0), {2, 0.8, 1}));
    level.lights.put({{{{id}, "here"}, floor + glm::dvec3(0, 2.3, 0)}, LightType::point, {0xff, 0xff, 0xff}, 3});
  }
  return level;
}

void baking() {
  const std::string file = LIMEN_SOURCE_DIR "/samples/hut.yaml";
  std::array<scene::SharedBake, 3> bakes;
  report("the hut, CPU-seconds",
         cpuSecondsToBake(io::withAssetsLoaded(io::loadLevel(file).value().level, file), bakes[0]), "under 60");
  Level many = litRooms(30);
  const double seconds = cpuSecondsToBake(many, bakes[1]);
  report("30 rooms over 3", seconds / cpuSecondsToBake(litRooms(3), bakes[2]), "about 10");
  many.objects.edit("table-7", [](Object& table) { table.position.z += 1; });
  report("  again after one table has moved, over the first time", cpuSecondsToBake(many, bakes[1]) / seconds);
}

LIMEN_BENCHMARK(baking)

}  // namespace
}  // namespace limen::bench
