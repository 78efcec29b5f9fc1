// `limen play`: runs a script with no window, and prints the final state.
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/yaml/script_reader.h"

namespace limen::app {
namespace {

/// Rounds to a nanometre, to hide floating-point noise.
QJsonArray vectorToJson(const glm::dvec3& vector) {
  const glm::dvec3 rounded = glm::round(vector * 1e9) / 1e9 + 0.0;
  return {rounded.x, rounded.y, rounded.z};
}

QJsonObject travellerToJson(const gameplay::TravellerState& state) {
  return {{"space", QString::fromStdString(state.space)},
          {"position", vectorToJson(state.position)},
          {"velocity", vectorToJson(state.velocity)},
          {"scale", state.scale},
          {"crossings", state.crossings}};
}

QByteArray stateLine(const gameplay::Simulation& simulation) {
  const gameplay::PlayerState state = simulation.player();
  QJsonObject player = travellerToJson(state);
  player["up"] = vectorToJson(state.up);
  player["forward"] = vectorToJson(state.forward);
  if (!state.heldBody.empty()) player["holding"] = QString::fromStdString(state.heldBody);
  if (state.respawns > 0) player["respawns"] = state.respawns;
  QJsonObject bodies;
  for (const gameplay::BodyState& body : simulation.bodies())
    bodies[QString::fromStdString(body.id)] = travellerToJson(body);
  QJsonObject root{{"seconds", simulation.seconds()}, {"player", player}, {"bodies", bodies}};
  const gameplay::RuleState& ruleState = simulation.ruleState();
  QJsonObject counters;
  for (const auto& [name, count] : ruleState.counters) counters[QString::fromStdString(name)] = count;
  if (!counters.empty()) root["counters"] = counters;
  if (!ruleState.message.empty()) root["message"] = QString::fromStdString(ruleState.message);
  if (ruleState.finishedAt) root["finished"] = *ruleState.finishedAt;
  if (!simulation.shotError().empty()) root["refused_shot"] = QString::fromStdString(simulation.shotError());
  return QJsonDocument(root).toJson(QJsonDocument::Compact) + '\n';
}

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
    if (trace.isOpen() && written) written = trace.write(stateLine(simulation)) >= 0;
  });
  if (trace.isOpen() && !(written && trace.flush())) return reportTraceError();
  std::cout << stateLine(simulation).toStdString();
  return kSuccess;
}

}  // namespace limen::app
