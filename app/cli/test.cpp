// `limen test`: replays the walks recorded in levels.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/engine/level/value_text.h"

namespace limen::app {
namespace {

bool testWalksOf(const Level& level, const std::string& file, const io::SourceMap& sourceMap) {
  if (level.walks.empty()) printFailure({"warning: the level keeps no walks", file});
  const Geometry geometry(level);
  bool allPass = true;
  for (const Walk* walk : level.walks.inOrder()) {
    const gameplay::WalkReport result = gameplay::testWalk(geometry, *walk).value();
    const std::string label = result.passes ? "ok" : "failed";
    std::cout << describe({label + ": walk " + inQuotes(walk->id) + " " + result.message, file,
                           sourceMap.locationOf(refOf(*walk))})
              << '\n';
    allPass = allPass && result.passes;
  }
  return allPass;
}

}  // namespace

int runTest(const QStringList& arguments) {
  CommandLine cli("Replays each level's recorded walks, and fails if one no longer reaches its goal.", {},
                  CommandLine::LevelCount::several);
  if (const auto status = cli.parse(arguments)) return *status;
  bool allPass = true;
  for (const QString& path : cli.levelPaths()) {
    const std::optional<Level> level = cli.loadWithAssets(path.toStdString());
    allPass = level && testWalksOf(*level, path.toStdString(), cli.sourceMap()) && allPass;
  }
  return allPass ? kSuccess : kFailure;
}

}  // namespace limen::app
