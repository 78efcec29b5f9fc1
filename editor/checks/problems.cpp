#include "editor/checks/problems.h"

#include <iterator>
#include <sstream>

#include "editor/checks/analysis/rule_link_expansion.h"
#include "editor/checks/checks.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::checks {
namespace {

std::vector<std::string> intendedCodesOf(const Entry& entry) {
  std::string text = entry.intendedProblems;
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

Problems withoutIntended(Problems problems) {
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
  for (const auto check : {checkLinks, checkMaskIds, checkReferences, checkSpawn, checkAssets, checkRules, checkEffects,
                           checkMotion, checkWrap, checkLinkedFiles, checkOverrides, checkEntities})
    check(level, problems);
  const Reachability reachability(geometry);
  // A door that a rule removes may stand right in front of a portal, so mounting is checked without such objects.
  Level cleared = level;
  for (const Id& object : changeableObjectsOf(level)) cleared.objects.erase(object);
  std::optional<Geometry> clearedGeometry;
  if (cleared.objects.size() != level.objects.size()) clearedGeometry.emplace(geometry).update(cleared);
  checkMounting(clearedGeometry ? Reachability(*clearedGeometry) : reachability, problems);
  for (const auto check : {checkDoorways, checkCutTargets, checkOverlaps, checkSpawnFloor, checkLoops, checkSeams})
    check(reachability, problems);

  // The checks that depend on links run for every link that rules can make.
  const RuleLinkExpansion expansion(level);
  checkPortalShapes(expansion.level(), problems);
  std::optional<Geometry> expanded;
  if (expansion.hasDuplicates()) expanded.emplace(geometry).update(expansion.level());
  const Reachability withRuleLinks = expanded ? Reachability(*expanded) : reachability;
  for (const auto check : {checkReachability, checkExits, checkFloorHeights}) check(withRuleLinks, problems);
  for (Problem& problem : problems) expansion.remapProblem(problem);
  return sorted(level, std::move(problems));
}

std::vector<Problem> checkLevel(const Level& level) { return withoutIntended(allProblemsIn(Geometry(level))); }

std::vector<Problem> checkAssetsOnly(const Level& level) {
  Problems problems;
  checkAssets(level, problems);
  checkLinkedFiles(level, problems);
  return withoutIntended(sorted(level, std::move(problems)));
}

std::vector<Problem> checkReferencesOnly(const Level& level) {
  Problems problems;
  for (const auto check : {checkLinkedFiles, checkLinks, checkReferences, checkSpawn}) check(level, problems);
  std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::error; });
  return withoutIntended(sorted(level, std::move(problems)));
}

void fixProblems(Level& level, const std::vector<Problem>& problems,
                 const std::function<bool(std::size_t)>& shouldContinue) {
  Geometry geometry;
  // A fix is valid only for the level that was checked, so apply one per space and then check again.
  for (Problems pending = problems; !pending.empty() && shouldContinue(pending.size());) {
    geometry.update(level);
    const Problems current = allProblemsIn(geometry);
    std::set<Id> touched;
    for (Problem& problem : std::exchange(pending, {})) {
      const auto same = std::ranges::find_if(
          current, [&](const Problem& one) { return one.ref == problem.ref && one.code == problem.code; });
      if (same == current.end() || !same->fix.apply) continue;
      Level fixed = level;
      same->fix.apply(fixed);
      std::set<Id> spaces{spaceOf(level, problem.ref)};
      for (const Ref& ref : changesBetween(level, fixed)) spaces.insert(spaceOf(fixed, ref));
      if (std::ranges::any_of(spaces, [&](const Id& space) { return touched.contains(space); })) {
        pending.push_back(std::move(problem));
      } else {
        touched.merge(spaces);
        level = std::move(fixed);
      }
    }
  }
}

bool isMarkedIntended(const Level& level, const Problem& problem) {
  const Entry* entry = findEntry(level, problem.ref);
  return entry && !entry->intendedProblems.empty() && std::ranges::count(intendedCodesOf(*entry), problem.code) > 0;
}

void markIntended(Level& level, const Problem& problem, bool isIntended) {
  editEntry(level, problem.ref, [&](Entry& entry) {
    std::vector<std::string> codes = intendedCodesOf(entry);
    std::erase(codes, problem.code);
    if (isIntended) codes.push_back(problem.code);
    entry.intendedProblems.clear();
    for (const std::string& code : codes) entry.intendedProblems += (entry.intendedProblems.empty() ? "" : " ") + code;
  });
}

}  // namespace limen::checks
