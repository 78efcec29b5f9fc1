// `limen check`: lists a level's problems, for people or as JSON.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <iostream>

#include "app/command.h"
#include "editor/assets/binding.h"
#include "editor/checks/problems.h"
#include "editor/level/level_file.h"

namespace limen {
namespace {

/// These go to standard error, as with every command.
constexpr const char* kUnreadable = "unreadable";

void addProblems(std::vector<Problem>& problems, const Failures& failures, Severity severity, const char* code) {
  for (const Failure& failure : failures)
    problems.push_back({severity, code, {}, failure.id, failure.cause, failure.place});
}

void printProblemsAsJson(const std::vector<Problem>& problems) {
  QJsonArray list;
  for (const Problem& problem : problems) {
    list.append(QJsonObject{{"severity", nameOf(problem.severity)},
                            {"code", QString::fromStdString(problem.code)},
                            {"id", QString::fromStdString(problem.id)},
                            {"message", QString::fromStdString(problem.message)},
                            {"line", std::max(problem.place.line, 1)},
                            {"column", std::max(problem.place.column, 1)}});
  }
  std::cout << QJsonDocument(QJsonObject{{"problems", list}}).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

void printProblems(const std::vector<Problem>& problems, const std::string& file) {
  for (const Problem& problem : problems) {
    if (problem.code == kUnreadable) continue;
    const std::string text = nameOf(problem.severity) + (": " + problem.message) + " [" + problem.code + "]";
    std::cout << describe(Failure{text, file, problem.place}) << '\n';
  }
}

}  // namespace

int runCheck(const QStringList& arguments) {
  CommandLine command("Lists a level's problems. Exits with 1 if one of them is an error.",
                      {{"json", "Print them as one JSON object."}});
  if (const auto status = command.parse(arguments)) return *status;

  const std::string file = command.levelPath().toStdString();
  const Examination found = examineFile(file);
  std::vector<Problem> problems =
      found.failures.empty() ? checkLevel(withAssetsLoaded(found.level, file)) : checkNamesAlone(found.level);
  addProblems(problems, found.warnings, Severity::warning, "unknown-key");
  addProblems(problems, found.failures, Severity::error, kUnreadable);
  std::ranges::stable_sort(problems, {},
                           [](const Problem& problem) { return std::tie(problem.severity, problem.place); });

  for (const Failure& failure : found.failures) report(failure);
  if (command.has("json")) {
    printProblemsAsJson(problems);
  } else {
    printProblems(problems, file);
  }
  return !problems.empty() && problems.front().severity == Severity::error ? kFailed : kDone;
}

}  // namespace limen
