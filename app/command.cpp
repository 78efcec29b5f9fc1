#include "app/command.h"

#include <iostream>

#include "editor/level/level_file.h"

namespace limen {
namespace {

std::optional<glm::dvec3> parseVector(const QString& text) {
  const QStringList parts = text.split(',');
  if (parts.size() != 3) return {};
  glm::dvec3 vector;
  for (int axis = 0; axis < 3; ++axis) {
    bool isNumber = false;
    vector[axis] = parts[axis].toDouble(&isNumber);
    if (!isNumber || !(std::abs(vector[axis]) <= 1e5)) return {};
  }
  return vector;
}

}  // namespace

CommandLine::CommandLine(const QString& summary, const QList<QCommandLineOption>& options) {
  parser_.setApplicationDescription(summary);
  parser_.addOption({{"h", "help"}, "Show this help."});
  parser_.addOptions(options);
  parser_.addPositionalArgument("LEVEL", "The level's YAML file.");
}

std::optional<int> CommandLine::parse(const QStringList& arguments) {
  name_ = arguments.first();
  if (!parser_.parse(arguments)) return wrongUsage(parser_.errorText().toStdString());
  if (parser_.isSet("help")) {
    const QString afterUsage = parser_.helpText().section('\n', 1);
    std::cout << "Usage: limen " << name_.toStdString() << " LEVEL [options]\n" << afterUsage.toStdString();
    return kDone;
  }
  if (parser_.positionalArguments().size() != 1) return wrongUsage("name exactly one level file");
  return {};
}

int CommandLine::wrongUsage(const std::string& cause) const {
  const std::string command = "limen " + name_.toStdString();
  std::cerr << command << ": " << cause << "\nSee '" << command << " --help'.\n";
  return kWrongUsage;
}

std::optional<Level> CommandLine::loadLevel() const {
  auto reading = limen::loadLevel(levelPath().toStdString());
  if (!reading) {
    for (const Failure& failure : reading.error()) report(failure);
    return {};
  }
  for (const Failure& warning : reading->warnings) report({"warning: " + warning.cause, warning.file, warning.place});
  return std::move(reading->level);
}

QList<QCommandLineOption> CommandLine::startOptions(const QString& whatIsPlaced) {
  return {{"space", "Start in this space, not the spawn's.", "ID"},
          {"position", "Put " + whatIsPlaced + " here, not at the spawn.", "X,Y,Z"},
          {"rotation", "Turn it by these degrees, not the spawn's.", "X,Y,Z"}};
}

Result<Spawn> CommandLine::start(const Level& level) const {
  Spawn start = spawnOf(level);
  if (has("space")) {
    start.space = value("space").toStdString();
    if (!level.spaces.contains(start.space)) return fail("--space: the level has no space '" + start.space + "'");
  }
  for (const auto& [option, target] : {std::pair{"position", &start.position}, {"rotation", &start.rotation}}) {
    if (!has(option)) continue;
    const auto vector = parseVector(value(option));
    if (!vector) return fail(std::string("--") + option + " takes three numbers within ±100000, such as 0,1.5,-2");
    *target = *vector;
  }
  return start;
}

int report(const Failure& failure) {
  std::cerr << describe(failure) << '\n';
  return kFailed;
}

}  // namespace limen
