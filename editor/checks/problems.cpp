#include "editor/checks/problems.h"

#include <iterator>
#include <sstream>

#include "editor/checks/checks.h"

namespace limen {
namespace {

std::vector<std::string> intendedCodesOf(const Entry& entry) {
  std::string text = entry.intended;
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

Problems inOrderOfFile(const Level& level, Problems problems) {
  for (Problem& problem : problems) problem.isIntended = isMarkedIntended(level, problem);
  std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
    return std::tie(problem.isIntended, problem.severity, problem.place, problem.ref);
  });
  return problems;
}

Problems unintended(Problems problems) {
  std::erase_if(problems, std::mem_fn(&Problem::isIntended));
  return problems;
}

}  // namespace

const char* nameOf(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names[static_cast<std::size_t>(severity)];
}

std::vector<Problem> allProblemsIn(const Geometry& geometry) {
  Problems problems;
  const Level& level = geometry.level();
  for (const auto check : {checkLinks, checkEnds, checkMaskIds, checkNames, checkSpawn, checkAssets, checkReach}) {
    check(level, problems);
  }
  const Traffic traffic(geometry);
  for (const auto check : {checkSeating, checkOverlaps, checkExits, checkSeams, checkFooting, checkLoops}) {
    check(traffic, problems);
  }
  return inOrderOfFile(level, std::move(problems));
}

std::vector<Problem> checkLevel(const Level& level) { return unintended(allProblemsIn(Geometry(level))); }

std::vector<Problem> checkAssetsAlone(const Level& level) {
  Problems problems;
  checkAssets(level, problems);
  return unintended(inOrderOfFile(level, std::move(problems)));
}

std::vector<Problem> checkNamesAlone(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinks, checkNames, checkSpawn}) check(level, problems);
  std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::error; });
  return unintended(inOrderOfFile(level, std::move(problems)));
}

void fixProblems(Level& level, const std::vector<Problem>& problems) {
  Geometry geometry(level);
  Problems present = allProblemsIn(geometry);
  for (const Problem& problem : problems) {
    const auto same = std::ranges::find_if(
        present, [&](const Problem& one) { return one.ref == problem.ref && one.code == problem.code; });
    if (same == present.end() || !same->fix.apply) continue;
    same->fix.apply(level);
    if (!geometry.update(level).empty() && &problem != &problems.back()) present = allProblemsIn(geometry);
  }
}

bool isMarkedIntended(const Level& level, const Problem& problem) {
  const Entry* entry = findEntry(level, problem.ref);
  return entry && !entry->intended.empty() && std::ranges::count(intendedCodesOf(*entry), problem.code) > 0;
}

void markIntended(Level& level, const Problem& problem, bool isIntended) {
  editEntry(level, problem.ref, [&](Entry& entry) {
    std::vector<std::string> codes = intendedCodesOf(entry);
    std::erase(codes, problem.code);
    if (isIntended) codes.push_back(problem.code);
    entry.intended.clear();
    for (const std::string& code : codes) entry.intended += (entry.intended.empty() ? "" : " ") + code;
  });
}

}  // namespace limen
