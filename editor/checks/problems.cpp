#include "editor/checks/problems.h"

#include "editor/checks/checks.h"

namespace limen {

const char* nameOf(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names[static_cast<std::size_t>(severity)];
}

std::vector<Problem> checkLevel(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinks, checkMaskIds, checkNames, checkSpawn, checkMeshes}) check(level, problems);
  std::ranges::stable_sort(
      problems, {}, [](const Problem& problem) { return std::tie(problem.severity, problem.place, problem.ref); });
  return problems;
}

}  // namespace limen
