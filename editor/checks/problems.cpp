#include "editor/checks/problems.h"

#include "editor/checks/checks.h"

namespace limen {

const char* nameOf(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names[static_cast<std::size_t>(severity)];
}

std::vector<Problem> checkLevel(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinks, checkMaskIds, checkNames, checkSpawn, checkAssets}) check(level, problems);
  std::ranges::stable_sort(
      problems, {}, [](const Problem& problem) { return std::tie(problem.severity, problem.place, problem.ref); });
  return problems;
}

std::vector<Problem> checkAssetsAlone(const Level& level) {
  Problems problems;
  checkAssets(level, problems);
  std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return std::tie(problem.place, problem.ref); });
  return problems;
}

std::vector<Problem> checkNamesAlone(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinks, checkNames, checkSpawn}) check(level, problems);
  std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::error; });
  return problems;
}

}  // namespace limen
