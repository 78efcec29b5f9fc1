// `limen test`: replays the walks that levels keep.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/engine/level/value_text.h"

namespace limen::app {
namespace {

bool testWalksOf(const Level& level, const std::string& file, const io::SourceMap& sourceMap) {
  if (level.walks.empty()) report({"warning: the level keeps no walks", file});
  const Geometry geometry(level);
  bool allPass = true;
  for (const Walk* walk : level.walks.inOrder()) {
    const gameplay::WalkReport found = gameplay::testWalk(geometry, *walk).value();
    const std::string verdict = found.passes ? "ok" : "failed";
    std::cout << describe({verdict + ": walk " + inQuotes(walk->id) + " " + found.words, file,
                           sourceMap.placeOf(refOf(*walk))})
              << '\n';
    allPass = allPass && found.passes;
  }
  return allPass;
}

}  // namespace

int runTest(const QStringList& arguments) {
  CommandLine line("Replays the walks that each level keeps, and fails if one no longer gets where it should.", {},
                   CommandLine::Levels::several);
  if (const auto status = line.parse(arguments)) return *status;
  bool allPass = true;
  for (const QString& path : line.levelPaths()) {
    const std::optional<Level> level = line.loadWithAssets(path);
    allPass = level && testWalksOf(*level, path.toStdString(), line.sourceMap()) && allPass;
  }
  return allPass ? kDone : kFailed;
}

}  // namespace limen::app
