#include "app/cli/subcommands.h"

#include <iostream>

#include "editor/bake/bake_file.h"
#include "editor/bake/staleness.h"
#include "editor/checks/problems.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/map_conventions.h"
#include "editor/io/models/asset_binding.h"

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

CommandLine::CommandLine(const QString& summary, const QList<QCommandLineOption>& options, LevelCount levels)
    : options_(options), levels_(levels) {
  parser_.setApplicationDescription(summary);
  parser_.addOption({{"h", "help"}, "Show this help."});
  parser_.addOptions(options);
  if (levels == LevelCount::map) parser_.addPositionalArgument("MAP", "The .map file.");
  if (levels == LevelCount::one || levels == LevelCount::several)
    parser_.addPositionalArgument("LEVEL", "The level's YAML file.");
}

std::optional<int> CommandLine::parse(const QStringList& arguments) {
  name_ = arguments.first();
  if (!parser_.parse(arguments)) return usageError(parser_.errorText().toStdString());
  if (parser_.isSet("help")) {
    const QString afterUsage = parser_.helpText().section('\n', 1);
    std::cout << "Usage: limen " << name_.toStdString()
              << std::array{"\n", " LEVEL [options]\n", " LEVEL...\n", " MAP [options]\n"}.at(static_cast<int>(levels_))
              << afterUsage.toStdString();
    return kSuccess;
  }
  if (levels_ == LevelCount::none && !levelPaths().empty()) return usageError("it takes no file");
  if (levels_ == LevelCount::several && (levelPaths().empty() || levelPaths().contains("")))
    return usageError("name a level file, or several");
  if ((levels_ == LevelCount::one || levels_ == LevelCount::map) && (levelPaths().size() != 1 || levelPath().empty())) {
    return usageError(levels_ == LevelCount::map ? "name exactly one map file" : "name exactly one level file");
  }
  for (const QCommandLineOption& option : options_) {
    if (option.valueName().isEmpty() || !parser_.isSet(option) || !parser_.value(option).isEmpty()) continue;
    return usageError("--" + option.names().last().toStdString() + " needs a value");
  }
  return {};
}

int CommandLine::usageError(const std::string& cause) const {
  const std::string invocation = "limen " + name_.toStdString();
  std::cerr << invocation << ": " << cause << "\nSee '" << invocation << " --help'.\n";
  return kUsageError;
}

std::optional<Level> CommandLine::load(const std::string& path) {
  io::ParseReport parsed = io::parseLevelFile(path);
  for (const Failure& failure : parsed.failures) printFailure(failure);
  for (const Failure& warning : parsed.warnings)
    printFailure({"warning: " + warning.cause, warning.file, warning.location});
  if (!parsed.failures.empty()) return {};
  sourceMap_ = std::move(parsed.sourceMap);
  return std::move(parsed.level);
}

std::optional<Level> CommandLine::loadWithAssets(const std::string& path) {
  std::optional<Level> level = load(path);
  if (!level) return {};
  level = io::withAssetsLoaded(*level, path);
  for (const checks::Problem& problem : checks::checkAssetsOnly(*level))
    printFailure({"warning: " + problem.message, path, sourceMap_.locationOf(problem.ref)});
  return level;
}

scene::SharedBake CommandLine::loadBake(const Level& level) const {
  const Result<scene::SharedBake> baked = bake::loadBake(levelPath());
  if (!baked) printFailure({"warning: " + baked.error().cause, baked.error().file});
  if (!baked || !*baked) return nullptr;
  const bake::BakeInputs inputs{Geometry(level)};
  if (!bake::isUpToDate(**baked, inputs))
    printFailure(
        {"warning: the level has changed since its bake, so parts of it have live light only; run 'limen bake'",
         levelPath()});
  return bake::withoutStaleParts(**baked, bake::stalePartsOf(**baked, inputs), inputs);
}

QList<QCommandLineOption> CommandLine::startOptions(const QString& subject) {
  return {{"space", "Start in this space, not the spawn's.", "ID"},
          {"position", "Put " + subject + " here, not at the spawn.", "X,Y,Z"},
          {"rotation", "Turn it by these degrees, not the spawn's.", "X,Y,Z"}};
}

tl::expected<Spawn, int> CommandLine::startPose(const Level& level) const {
  const auto failUsage = [&](const std::string& cause) { return tl::unexpected(usageError(cause)); };
  const auto failLevel = [&](const std::string& cause) {
    return tl::unexpected(printFailure({cause, levelPath(), sourceMap_.locationOf(spawnRef())}));
  };
  Spawn start = spawnOf(level);
  for (const auto& [option, target] : {std::pair{"position", &start.position}, {"rotation", &start.rotation}}) {
    if (!has(option)) continue;
    const auto vector = parseVector(value(option));
    if (!vector) return failUsage(std::string("--") + option + " takes three numbers within ±100000, such as 0,1.5,-2");
    *target = *vector;
  }
  if (has("space")) {
    start.space = stdValue("space");
    if (!level.spaces.contains(start.space)) return failUsage("--space: the level has no space '" + start.space + "'");
    return start;
  }
  if (level.spaces.empty()) return failLevel("the level has no space to start in");
  // The editor falls back to the first space, but a script would not notice and would trust the wrong result.
  if (const auto& spawn = level.settings.spawn; spawn && !spawn->space.empty() && spawn->space != start.space) {
    return failLevel("the spawn is in the space '" + spawn->space + "', which does not exist");
  }
  return start;
}

tl::expected<const Walk*, int> CommandLine::walk(const Level& level) const {
  if (has("space") || has("position") || has("rotation")) return tl::unexpected(usageError("a walk has its own start"));
  if (const Walk* found = level.walks.find(stdValue("walk"))) return found;
  return tl::unexpected(usageError("--walk: the level keeps no walk '" + stdValue("walk") + "'"));
}

QCommandLineOption CommandLine::unitsOption() {
  return {"units-per-metre", "How many units of a Quake map make a metre (32).", "N",
          QString::number(io::kDefaultUnitsPerMetre)};
}

tl::expected<double, int> CommandLine::unitsPerMetre() const {
  const double units = parseNumber(stdValue("units-per-metre")).value_or(0);
  if (units < 0.01 || units > 10000)
    return tl::unexpected(usageError("--units-per-metre takes a number from 0.01 to 10000"));
  return units;
}

int printFailure(const Failure& failure) {
  std::cerr << describe(failure) << '\n';
  return kFailure;
}

}  // namespace limen::app
