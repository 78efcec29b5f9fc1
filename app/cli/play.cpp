// `limen play`: runs a script with no window, and prints where things end up.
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

/// To a nanometre, which hides the noise of rounding.
QJsonArray jsonOfVector(const glm::dvec3& vector) {
  const glm::dvec3 rounded = glm::round(vector * 1e9) / 1e9 + 0.0;
  return {rounded.x, rounded.y, rounded.z};
}

QJsonObject jsonOfTraveller(const gameplay::TravellerState& state) {
  return {{"space", QString::fromStdString(state.space)},
          {"position", jsonOfVector(state.position)},
          {"velocity", jsonOfVector(state.velocity)},
          {"scale", state.scale},
          {"crossings", state.crossings}};
}

QByteArray stateLine(const gameplay::Simulation& simulation) {
  const gameplay::PlayerState state = simulation.player();
  QJsonObject player = jsonOfTraveller(state);
  player["up"] = jsonOfVector(state.up);
  player["forward"] = jsonOfVector(state.forward);
  if (!state.holding.empty()) player["holding"] = QString::fromStdString(state.holding);
  if (state.respawns > 0) player["respawns"] = state.respawns;
  QJsonObject bodies;
  for (const gameplay::BodyState& body : simulation.bodies())
    bodies[QString::fromStdString(body.id)] = jsonOfTraveller(body);
  QJsonObject whole{{"seconds", simulation.seconds()}, {"player", player}, {"bodies", bodies}};
  const gameplay::RuleState& story = simulation.story();
  QJsonObject counters;
  for (const auto& [name, count] : story.counters) counters[QString::fromStdString(name)] = count;
  if (!counters.empty()) whole["counters"] = counters;
  if (!story.message.empty()) whole["message"] = QString::fromStdString(story.message);
  if (story.finishedAt) whole["finished"] = *story.finishedAt;
  if (!simulation.refusedShot().empty()) whole["refused_shot"] = QString::fromStdString(simulation.refusedShot());
  return QJsonDocument(whole).toJson(QJsonDocument::Compact) + '\n';
}

tl::expected<gameplay::Recording, int> inputFor(const CommandLine& line, const Level& level) {
  if (line.has("walk")) return line.walk(level).map([](const Walk* walk) { return gameplay::inputOf(*walk); });
  auto script = io::loadScript(line.value("script").toStdString());
  if (script) return gameplay::Recording{.script = std::move(*script)};
  for (const Failure& failure : script.error()) report(failure);
  return tl::unexpected<int>(kFailed);
}

}  // namespace

int runPlay(const QStringList& arguments) {
  CommandLine line("Plays a script as fast as it can, and prints the final state as JSON.",
                   QList<QCommandLineOption>{{"script", "The steps to play, as a YAML list.", "FILE"},
                                             {"walk", "Play a walk that the level keeps, in place of a script.", "ID"},
                                             {"trace", "Write the state after every tick, a line each.", "FILE"}} +
                       CommandLine::startOptions("the player's feet"));
  if (const auto status = line.parse(arguments)) return *status;
  if (line.has("script") == line.has("walk")) return line.wrongUsage("--script FILE is needed, or else --walk ID");

  const auto level = line.loadWithAssets(line.levelPath());
  if (!level) return kFailed;
  const auto start = line.start(*level);
  if (!start) return start.error();
  const auto input = inputFor(line, *level);
  if (!input) return input.error();

  io::ProtectedFiles protectedFiles(*level, line.levelPath().toStdString());
  protectedFiles.add(line.value("script").toStdString());
  if (const Result<> checked = protectedFiles.checkReplaceable(line.value("trace").toStdString()); !checked)
    return report(checked.error());
  QFile trace(line.value("trace"));
  const auto traceFailed = [&] {
    return report({"cannot write the file: " + trace.errorString().toStdString(), trace.fileName().toStdString()});
  };
  if (line.has("trace") && !trace.open(QIODevice::WriteOnly)) return traceFailed();

  gameplay::Simulation simulation =
      gameplay::startSimulation(Geometry(*level), line.has("walk") ? input->start : gameplay::PlayStart{*start});
  bool written = true;
  gameplay::playScript(simulation, input->script, [&] {
    if (trace.isOpen() && written) written = trace.write(stateLine(simulation)) >= 0;
  });
  if (trace.isOpen() && !(written && trace.flush())) return traceFailed();
  std::cout << stateLine(simulation).toStdString();
  return kDone;
}

}  // namespace limen::app
