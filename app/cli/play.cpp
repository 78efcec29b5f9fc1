// `limen play`: runs a script with no window, and prints the final state.
#include <QFile>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/runtime/play_json.h"
#include "editor/io/yaml/script_reader.h"

namespace limen::app {
namespace {

tl::expected<gameplay::Recording, int> loadInput(const CommandLine& cli, const Level& level) {
  if (cli.has("walk")) return cli.walk(level).map([](const Walk* walk) { return gameplay::inputOf(*walk); });
  auto script = io::loadScript(cli.stdValue("script"));
  if (script) return gameplay::Recording{.script = std::move(*script)};
  for (const Failure& failure : script.error()) printFailure(failure);
  return tl::unexpected<int>(kFailure);
}

}  // namespace

int runPlay(const QStringList& arguments) {
  CommandLine cli("Plays a script as fast as it can, and prints the final state as JSON.",
                  QList<QCommandLineOption>{{"script", "The steps to play, as a YAML list.", "FILE"},
                                            {"walk", "Play one of the level's walks instead of a script.", "ID"},
                                            {"trace", "Write the state after every tick, a line each.", "FILE"}} +
                      CommandLine::startOptions("the player's feet"));
  if (const auto status = cli.parse(arguments)) return *status;
  if (cli.has("script") == cli.has("walk")) return cli.usageError("--script FILE is needed, or else --walk ID");

  const auto level = cli.loadWithAssets(cli.levelPath());
  if (!level) return kFailure;
  const auto start = cli.startPose(*level);
  if (!start) return start.error();
  const auto input = loadInput(cli, *level);
  if (!input) return input.error();

  io::ProtectedFiles protectedFiles(*level, cli.levelPath());
  protectedFiles.add(cli.stdValue("script"));
  if (const Result<> checked = protectedFiles.checkReplaceable(cli.stdValue("trace")); !checked)
    return printFailure(checked.error());
  QFile trace(cli.value("trace"));
  const auto reportTraceError = [&] {
    return printFailure({"cannot write the file: " + trace.errorString().toStdString(), cli.stdValue("trace")});
  };
  if (cli.has("trace") && !trace.open(QIODevice::WriteOnly)) return reportTraceError();

  gameplay::Simulation simulation =
      gameplay::startSimulation(Geometry(*level), cli.has("walk") ? input->start : gameplay::PlayStart{*start});
  bool written = true;
  gameplay::playScript(simulation, input->script, [&] {
    if (trace.isOpen() && written) written = trace.write((io::stateJsonOf(simulation) + '\n').c_str()) >= 0;
  });
  if (trace.isOpen() && !(written && trace.flush())) return reportTraceError();
  std::cout << io::stateJsonOf(simulation) << '\n';
  return kSuccess;
}

}  // namespace limen::app
