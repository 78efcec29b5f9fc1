// `limen check`: lists a level's problems, as text or as JSON.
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

/// The problem code of parse errors. They are printed to standard error, as in every subcommand.
constexpr const char* kUnreadable = "unreadable";

struct LocatedProblem : checks::Problem {
  SourceLocation location;
};

void addProblems(std::vector<LocatedProblem>& problems, const io::Failures& failures, checks::Severity severity,
                 const char* code) {
  for (const Failure& failure : failures)
    problems.push_back({{severity, code, {}, failure.id, failure.cause}, failure.location});
}

QJsonArray worstViewsAsJson(const std::vector<checks::CostlyView>& views) {
  const auto toJson = [](const glm::dvec3& vector) { return QJsonArray{vector.x, vector.y, vector.z}; };
  QJsonArray list;
  for (const checks::CostlyView& view : views) {
    list.append(QJsonObject{{"space", QString::fromStdString(view.space)},
                            {"position", toJson(view.eye[3])},
                            {"rotation", toJson(eulerAnglesOf(rotationOf(view.eye)))},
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
                         const std::optional<std::vector<checks::CostlyView>>& worstViews) {
  QJsonArray list;
  for (const LocatedProblem& problem : problems) {
    list.append(QJsonObject{{"severity", checks::nameOf(problem.severity)},
                            {"code", QString::fromStdString(problem.code)},
                            {"id", QString::fromStdString(problem.id)},
                            {"message", QString::fromStdString(problem.message)},
                            {"line", std::max(problem.location.line, 1)},
                            {"column", std::max(problem.location.column, 1)}});
  }
  QJsonObject results{{"problems", list}};
  if (worstViews) results["worst_views"] = worstViewsAsJson(*worstViews);
  std::cout << QJsonDocument(results).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

void printProblems(const std::vector<LocatedProblem>& problems, const std::string& file) {
  for (const LocatedProblem& problem : problems) {
    if (problem.code == kUnreadable) continue;
    const std::string text = checks::nameOf(problem.severity) + (": " + problem.message) + " [" + problem.code + "]";
    std::cout << describe(Failure{text, file, problem.location}) << '\n';
  }
}

}  // namespace

int runCheck(const QStringList& arguments) {
  CommandLine cli("Lists a level's problems. Exits with 1 if one of them is an error.",
                  {{"json", "Print them as one JSON object."},
                   {"budget", "Also find the worst views, and fail where max_views cuts off what the player sees."}});
  if (const auto status = cli.parse(arguments)) return *status;

  const std::string file = cli.levelPath();
  const io::ParseReport parsed = io::parseLevelFile(file);
  const Level level = parsed.failures.empty() ? io::withAssetsLoaded(parsed.level, file) : parsed.level;
  std::vector<checks::Problem> levelProblems =
      parsed.failures.empty() ? checks::checkLevel(level) : checks::checkReferencesOnly(level);
  std::optional<std::vector<checks::CostlyView>> worstViews;
  if (cli.has("budget")) {
    worstViews = parsed.failures.empty() ? checks::findWorstViews(level) : std::vector<checks::CostlyView>();
    std::ranges::move(checks::budgetProblemsOf(level, *worstViews), std::back_inserter(levelProblems));
  }
  std::vector<LocatedProblem> problems;
  problems.reserve(levelProblems.size());
  for (const checks::Problem& problem : levelProblems) {
    const Ref ref = problem.ref.kind == Kind::settings ? Ref{Kind::settings, problem.id} : problem.ref;
    problems.push_back({problem, parsed.sourceMap.locationOf(ref)});
  }
  addProblems(problems, parsed.warnings, checks::Severity::warning, "unknown-key");
  addProblems(problems, parsed.failures, checks::Severity::error, kUnreadable);
  std::ranges::stable_sort(problems, {},
                           [](const auto& problem) { return std::tie(problem.severity, problem.location); });

  for (const Failure& failure : parsed.failures) printFailure(failure);
  if (cli.has("json")) {
    printProblemsAsJson(problems, worstViews);
  } else {
    printProblems(problems, file);
    if (worstViews) printWorstViews(*worstViews);
  }
  return !problems.empty() && problems.front().severity == checks::Severity::error ? kFailure : kSuccess;
}

}  // namespace limen::app
