// Reading, checking and writing large levels.
#include <sys/resource.h>
#include <yaml-cpp/yaml.h>

#include <QProcess>
#include <QTemporaryDir>

#include "editor/checks/problems.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/level_file.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"

namespace limen::bench {
namespace {

std::string levelTextOf(int objects) {
  Level level;
  level.settings.spawn.emplace();
  for (int index = 0; index < objects; ++index) {
    level.objects.put(test::makeObject("box-" + std::to_string(index), Shape::box,
                                       {index % 97 * 1.5, 0.5, index % 89 * 2.25}, {1, 1, 2},
                                       "room-" + std::to_string(index / 1000)));
  }
  return io::writeLevel(level);
}

/// The wall time of the real `limen check`, including its start-up.
double secondsToCheck(const std::string& text) {
  const QTemporaryDir folder;
  const QString path = folder.filePath("level.yaml");
  if (const Result<> written = io::writeFile(path.toStdString(), text); !written)
    throw std::runtime_error(describe(written.error()));
  return medianSeconds(5, [&] {
    if (QProcess::execute(LIMEN_PROGRAM, {"check", path}) != 0) throw std::runtime_error("limen check failed");
  });
}

void levelFiles() {
  const std::string small = levelTextOf(10000);
  const std::string large = levelTextOf(100000);
  report("limen check on 100,000 objects / 10,000", secondsToCheck(large) / secondsToCheck(small), "at most 12");
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  report("its peak memory, in MB", static_cast<double>(children.ru_maxrss) / 1024, "under 600");

  const double readSeconds = medianSeconds(3, [&] { checks::checkLevel(io::readLevel(small, "level").value().level); });
  const Level level = io::readLevel(small, "level").value().level;
  report("read and check 10,000 objects / YAML::Load", readSeconds / medianSeconds(3, [&] { YAML::Load(small); }));
  report("write 10,000 objects / read and check them", medianSeconds(3, [&] { io::writeLevel(level); }) / readSeconds);
}

LIMEN_BENCHMARK(levelFiles)

}  // namespace
}  // namespace limen::bench
