#include "app/cli/subcommands.h"

#include <iostream>

#include "editor/checks/problems.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {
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

CommandLine::CommandLine(const QString& summary, const QList<QCommandLineOption>& options, Levels levels)
    : options_(options), levels_(levels) {
  parser_.setApplicationDescription(summary);
  parser_.addOption({{"h", "help"}, "Show this help."});
  parser_.addOptions(options);
  if (levels != Levels::none) parser_.addPositionalArgument("LEVEL", "The level's YAML file.");
}

std::optional<int> CommandLine::parse(const QStringList& arguments) {
  name_ = arguments.first();
  if (!parser_.parse(arguments)) return wrongUsage(parser_.errorText().toStdString());
  if (parser_.isSet("help")) {
    const QString afterUsage = parser_.helpText().section('\n', 1);
    std::cout << "Usage: limen " << name_.toStdString()
              << std::array{"\n", " LEVEL [options]\n", " LEVEL...\n"}.at(static_cast<int>(levels_))
              << afterUsage.toStdString();
    return kDone;
  }
  if (levels_ == Levels::none && !parser_.positionalArguments().empty()) return wrongUsage("it takes no file");
  if (levels_ == Levels::several && (levelPaths().empty() || levelPaths().contains("")))
    return wrongUsage("name a level file, or several");
  if (levels_ == Levels::one && (parser_.positionalArguments().size() != 1 || levelPath().isEmpty())) {
    return wrongUsage("name exactly one level file");
  }
  for (const QCommandLineOption& option : options_) {
    if (option.valueName().isEmpty() || !parser_.isSet(option) || !parser_.value(option).isEmpty()) continue;
    return wrongUsage("--" + option.names().last().toStdString() + " needs a value");
  }
  return {};
}

int CommandLine::wrongUsage(const std::string& cause) const {
  const std::string command = "limen " + name_.toStdString();
  std::cerr << command << ": " << cause << "\nSee '" << command << " --help'.\n";
  return kWrongUsage;
}

std::optional<Level> CommandLine::load(const QString& path) {
  io::ParseReport found = io::examineFile(path.toStdString());
  for (const Failure& failure : found.failures) report(failure);
  for (const Failure& warning : found.warnings) report({"warning: " + warning.cause, warning.file, warning.location});
  if (!found.failures.empty()) return {};
  sourceMap_ = std::move(found.sourceMap);
  return std::move(found.level);
}

std::optional<Level> CommandLine::loadWithAssets(const QString& path) {
  std::optional<Level> level = load(path);
  if (!level) return {};
  const std::string file = path.toStdString();
  level = io::withAssetsLoaded(*level, file);
  for (const checks::Problem& problem : checks::checkAssetsAlone(*level))
    report({"warning: " + problem.message, file, sourceMap_.placeOf(problem.ref)});
  return level;
}

QList<QCommandLineOption> CommandLine::startOptions(const QString& whatIsPlaced) {
  return {{"space", "Start in this space, not the spawn's.", "ID"},
          {"position", "Put " + whatIsPlaced + " here, not at the spawn.", "X,Y,Z"},
          {"rotation", "Turn it by these degrees, not the spawn's.", "X,Y,Z"}};
}

tl::expected<Spawn, int> CommandLine::start(const Level& level) const {
  const auto misused = [&](const std::string& cause) { return tl::unexpected(wrongUsage(cause)); };
  const auto refused = [&](const std::string& cause) {
    return tl::unexpected(report({cause, levelPath().toStdString(), sourceMap_.placeOf(spawnRef())}));
  };
  Spawn start = spawnOf(level);
  for (const auto& [option, target] : {std::pair{"position", &start.position}, {"rotation", &start.rotation}}) {
    if (!has(option)) continue;
    const auto vector = parseVector(value(option));
    if (!vector) return misused(std::string("--") + option + " takes three numbers within ±100000, such as 0,1.5,-2");
    *target = *vector;
  }
  if (has("space")) {
    start.space = value("space").toStdString();
    if (!level.spaces.contains(start.space)) return misused("--space: the level has no space '" + start.space + "'");
    return start;
  }
  if (level.spaces.empty()) return refused("the level has no space to start in");
  // The editor falls back on the first space. A script would not notice, and would take a wrong result for a right one.
  if (const auto& spawn = level.settings.spawn; spawn && !spawn->space.empty() && spawn->space != start.space) {
    return refused("the spawn is in the space '" + spawn->space + "', which does not exist");
  }
  return start;
}

tl::expected<const Walk*, int> CommandLine::walk(const Level& level) const {
  if (has("space") || has("position") || has("rotation")) return tl::unexpected(wrongUsage("a walk has its own start"));
  if (const Walk* kept = level.walks.find(value("walk").toStdString())) return kept;
  return tl::unexpected(wrongUsage("--walk: the level keeps no walk '" + value("walk").toStdString() + "'"));
}

int report(const Failure& failure) {
  std::cerr << describe(failure) << '\n';
  return kFailed;
}

}  // namespace limen::app
