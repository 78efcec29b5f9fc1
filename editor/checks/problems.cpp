#include "editor/checks/problems.h"

#include <iterator>
#include <sstream>

#include "editor/checks/analysis/rule_link_expansion.h"
#include "editor/checks/checks.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::checks {
namespace {

std::vector<std::string> intendedCodesOf(const Entry& entry) {
  std::string text = entry.intended;
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

Problems sorted(const Level& level, Problems problems) {
  for (Problem& problem : problems) problem.isIntended = isMarkedIntended(level, problem);
  std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
    std::int64_t rank = -1;
    visitTable(level, problem.ref.kind, [&](const auto& table) { rank = table.rank(problem.ref.key); });
    return std::tuple(problem.isIntended, problem.severity, problem.ref.kind, rank);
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
  for (const auto check : {checkLinks, checkMaskIds, checkNames, checkSpawn, checkAssets, checkRules, checkEffects})
    check(level, problems);
  const Reachability traffic(geometry);
  // A door that a rule takes away may stand right before a portal.
  Level cleared = level;
  for (const Id& object : changeableObjectsOf(level)) cleared.objects.erase(object);
  std::optional<Geometry> unbarred;
  if (cleared.objects.size() != level.objects.size()) unbarred.emplace(geometry).update(cleared);
  checkSeating(unbarred ? Reachability(*unbarred) : traffic, problems);
  for (const auto check : {checkDoorways, checkCutTargets, checkOverlaps, checkFooting, checkLoops})
    check(traffic, problems);

  // What depends on where portals lead is checked for every link that rules can make.
  const RuleLinkExpansion ruled(level);
  checkEnds(ruled.level(), problems);
  std::optional<Geometry> twinned;
  if (ruled.hasTwins()) twinned.emplace(geometry).update(ruled.level());
  const Reachability everyWay = twinned ? Reachability(*twinned) : traffic;
  for (const auto check : {checkReach, checkExits, checkSeams}) check(everyWay, problems);
  for (Problem& problem : problems) ruled.restore(problem);
  return sorted(level, std::move(problems));
}

std::vector<Problem> checkLevel(const Level& level) { return unintended(allProblemsIn(Geometry(level))); }

std::vector<Problem> checkAssetsAlone(const Level& level) {
  Problems problems;
  checkAssets(level, problems);
  return unintended(sorted(level, std::move(problems)));
}

std::vector<Problem> checkNamesAlone(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinks, checkNames, checkSpawn}) check(level, problems);
  std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::error; });
  return unintended(sorted(level, std::move(problems)));
}

void fixProblems(Level& level, const std::vector<Problem>& problems, const std::function<bool(std::size_t)>& goesOn) {
  Geometry geometry;
  // A fix holds for the level that was checked, so each space takes one before the next check.
  for (Problems waiting = problems; !waiting.empty() && goesOn(waiting.size());) {
    geometry.update(level);
    const Problems present = allProblemsIn(geometry);
    std::set<Id> touched;
    for (Problem& problem : std::exchange(waiting, {})) {
      const auto same = std::ranges::find_if(
          present, [&](const Problem& one) { return one.ref == problem.ref && one.code == problem.code; });
      if (same == present.end() || !same->fix.apply) continue;
      Level fixed = level;
      same->fix.apply(fixed);
      std::set<Id> spaces{spaceOf(level, problem.ref)};
      for (const Ref& ref : changesBetween(level, fixed)) spaces.insert(spaceOf(fixed, ref));
      if (std::ranges::any_of(spaces, [&](const Id& space) { return touched.contains(space); })) {
        waiting.push_back(std::move(problem));
      } else {
        touched.merge(spaces);
        level = std::move(fixed);
      }
    }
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

}  // namespace limen::checks
