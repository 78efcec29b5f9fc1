// Reading, checking and writing large levels.
#include <yaml-cpp/yaml.h>

#include "editor/checks/problems.h"
#include "editor/level/level_file.h"
#include "tests/benchmarks/benchmark.h"

namespace limen::bench {
namespace {

std::string levelTextOf(int objects) {
  Level level;
  for (int index = 0; index < objects; ++index) {
    Object object;
    object.id = "box-" + std::to_string(index);
    object.space = "room-" + std::to_string(index / 1000);
    object.position = {index % 97 * 1.5, 0.5, index % 89 * 2.25};
    object.size = {1, 1, 2};
    level.objects.put(object);
  }
  return writeLevel(level);
}

void levelFiles() {
  const std::string small = levelTextOf(10000);
  const std::string large = levelTextOf(100000);
  const auto checking = [](const std::string& text) {
    return medianSeconds(3, [&] { checkLevel(readLevel(text, "level").value().level); });
  };
  const double smallSeconds = checking(small);
  const Level level = readLevel(small, "level").value().level;
  report("read and check 10,000 objects / YAML::Load", smallSeconds / medianSeconds(3, [&] { YAML::Load(small); }));
  report("read and check 100,000 objects / 10,000", checking(large) / smallSeconds, "at most 12");
  report("write 10,000 objects / read and check them", medianSeconds(3, [&] { writeLevel(level); }) / smallSeconds);
}

LIMEN_BENCHMARK(levelFiles)

}  // namespace
}  // namespace limen::bench
