// What portals, and running in a browser, add to the cost of a simulation tick.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/io/export/export.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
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
    addBlock(objects, {cell.rem * 4, 0.3, 0.05 + cell.quot * 2}, glm::dvec3(0.6)).edit().body =
        Body{10, {0.05, 0, 0}, 0};
    if (cell.quot == 0 && !withPortals) addBlock(objects, {cell.rem * 4, 1.5, -0.1}, {2, 3, 0.2}).edit().cut = true;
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

/// The median time of the level's first walk in Chromium, in seconds.
double secondsInChromium(const Level& level, int repeats) {
  const QTemporaryDir folder;
  const QStringList files{folder.filePath("page.html"), folder.filePath("jobs.json"), folder.filePath("results.json")};
  QJsonArray jobs;
  while (jobs.size() < repeats)
    jobs << QJsonObject{{"walk", QString::fromStdString(level.walks.inOrder()[0]->id)}, {"flat", true}};
  if (!io::exportLevel(level, {"web", files[0].toStdString()}) ||
      !io::writeFile(files[1].toStdString(), QJsonDocument(jobs).toJson().toStdString()) ||
      QProcess::execute("node", QStringList{LIMEN_SOURCE_DIR "/tests/runtimes/drive.js"} + files) != 0)
    throw std::runtime_error("the level could not be exported and played in Chromium");
  std::vector<double> times;
  for (const auto& result : QJsonDocument::fromJson(io::readFile(files[2].toStdString()).value().c_str()).array())
    times.push_back(result.toObject()["milliseconds"].toDouble() / 1000);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void webTicks() {
  // Enough that the median comes after the browser has optimised the module, as a game's ticks do.
  constexpr int kRepeats = 25;
  std::map<std::string, Level> levels{{"200 awake bodies", slidingCrates(true)}};
  levels.begin()->second.settings.spawn = {"here", {0, 0, 40}};
  levels.begin()->second.walks.put({{"wait"}, {}, {}, walkInputText({{.seconds = 2}})});
  for (const std::string sample : {"behind-you", "gun-and-fling"}) {
    const std::string path = LIMEN_SOURCE_DIR "/samples/" + sample + ".yaml";
    levels["the walk of " + sample] = io::withAssetsLoaded(io::loadLevel(path).value().level, path);
  }
  for (const auto& [name, level] : levels) {
    const Geometry geometry(level);
    const gameplay::Recording input = gameplay::inputOf(*level.walks.inOrder()[0]);
    const double native = medianSeconds(kRepeats, [&] {
      gameplay::Simulation simulation = gameplay::startSimulation(geometry, input.start);
      gameplay::playScript(simulation, input.script);
    });
    report("a tick in Chromium / native, for " + name, secondsInChromium(level, kRepeats) / native, "target 2 or less");
  }
}

}  // namespace

LIMEN_BENCHMARK(playTicks)
LIMEN_BENCHMARK(webTicks)

}  // namespace limen::bench
