// `limen check`: lists a level's problems, for people or as JSON.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/checks/analysis/worst_views.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {
namespace {

/// These go to standard error, as with every command.
constexpr const char* kUnreadable = "unreadable";

struct LocatedProblem : checks::Problem {
  SourceLocation place;
};

void addProblems(std::vector<LocatedProblem>& problems, const io::Failures& failures, checks::Severity severity,
                 const char* code) {
  for (const Failure& failure : failures)
    problems.push_back({{severity, code, {}, failure.id, failure.cause}, failure.location});
}

QJsonArray worstViewsAsJson(const std::vector<checks::CostlyView>& views) {
  const auto listOf = [](const glm::dvec3& vector) { return QJsonArray{vector.x, vector.y, vector.z}; };
  QJsonArray list;
  for (const checks::CostlyView& view : views) {
    list.append(QJsonObject{{"space", QString::fromStdString(view.space)},
                            {"position", listOf(view.eye[3])},
                            {"rotation", listOf(anglesOf(rotationOf(view.eye)))},
                            {"views", view.views},
                            {"triangles", static_cast<qint64>(view.triangles)},
                            {"cut_off", QString::fromStdString(view.cutOff)}});
  }
  return list;
}

void printWorstViews(const std::vector<checks::CostlyView>& views) {
  constexpr std::size_t kMaxPrinted = 10;
  for (const checks::CostlyView& view : std::span(views).first(std::min(views.size(), kMaxPrinted))) {
    std::cout << "worst view of " << inQuotes(view.space) << ": " << view.views << " views, " << view.triangles
              << " triangles, at " << checks::renderOptionsFor(view) << '\n';
  }
}

void printProblemsAsJson(const std::vector<LocatedProblem>& problems,
                         const std::optional<std::vector<checks::CostlyView>>& worst) {
  QJsonArray list;
  for (const LocatedProblem& problem : problems) {
    list.append(QJsonObject{{"severity", checks::nameOf(problem.severity)},
                            {"code", QString::fromStdString(problem.code)},
                            {"id", QString::fromStdString(problem.id)},
                            {"message", QString::fromStdString(problem.message)},
                            {"line", std::max(problem.place.line, 1)},
                            {"column", std::max(problem.place.column, 1)}});
  }
  QJsonObject results{{"problems", list}};
  if (worst) results["worst_views"] = worstViewsAsJson(*worst);
  std::cout << QJsonDocument(results).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

void printProblems(const std::vector<LocatedProblem>& problems, const std::string& file) {
  for (const LocatedProblem& problem : problems) {
    if (problem.code == kUnreadable) continue;
    const std::string text = checks::nameOf(problem.severity) + (": " + problem.message) + " [" + problem.code + "]";
    std::cout << describe(Failure{text, file, problem.place}) << '\n';
  }
}

}  // namespace

int runCheck(const QStringList& arguments) {
  CommandLine command(
      "Lists a level's problems. Exits with 1 if one of them is an error.",
      {{"json", "Print them as one JSON object."},
       {"budget", "Also find the worst views, and fail where max_views cuts off what the player sees."}});
  if (const auto status = command.parse(arguments)) return *status;

  const std::string file = command.levelPath().toStdString();
  const io::ParseReport found = io::examineFile(file);
  const Level level = found.failures.empty() ? io::withAssetsLoaded(found.level, file) : found.level;
  std::vector<checks::Problem> checked =
      found.failures.empty() ? checks::checkLevel(level) : checks::checkNamesAlone(level);
  std::optional<std::vector<checks::CostlyView>> worst;
  if (command.has("budget")) {
    worst = found.failures.empty() ? checks::findWorstViews(level) : std::vector<checks::CostlyView>();
    std::ranges::move(checks::budgetProblemsOf(level, *worst), std::back_inserter(checked));
  }
  std::vector<LocatedProblem> problems;
  problems.reserve(checked.size());
  for (const checks::Problem& problem : checked) {
    const Ref ref = problem.ref.kind == Kind::settings ? Ref{Kind::settings, problem.id} : problem.ref;
    problems.push_back({problem, found.sourceMap.placeOf(ref)});
  }
  addProblems(problems, found.warnings, checks::Severity::warning, "unknown-key");
  addProblems(problems, found.failures, checks::Severity::error, kUnreadable);
  std::ranges::stable_sort(problems, {},
                           [](const LocatedProblem& problem) { return std::tie(problem.severity, problem.place); });

  for (const Failure& failure : found.failures) report(failure);
  if (command.has("json")) {
    printProblemsAsJson(problems, worst);
  } else {
    printProblems(problems, file);
    if (worst) printWorstViews(*worst);
  }
  return !problems.empty() && problems.front().severity == checks::Severity::error ? kFailed : kDone;
}

}  // namespace limen::app
