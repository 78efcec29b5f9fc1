#include "editor/checks/analysis/rule_link_expansion.h"

#include "editor/engine/level/rule_analysis.h"

namespace limen::checks {

RuleLinkExpansion::RuleLinkExpansion(const Level& level) : level_(level) {
  const std::vector<RuleLink> links = ruledLinksOf(level);
  std::map<std::pair<Id, Id>, Id> twins;
  for (const RuleLink& link : links) {
    Portal twin = *level.portals.find(link.entry);
    twin.id += " (by rule " + link.rule + ")";
    while (level_.portals.contains(twin.id)) twin.id += '+';
    twin.link = link.exit;
    originals_[twins[{link.entry, link.exit}] = twin.id] = link.entry;
    level_.portals.put(std::move(twin));
  }
  for (const auto& [ends, twin] : twins) {
    const auto back = twins.find({ends.second, ends.first});
    if (back != twins.end()) level_.portals.edit(twin, [&](Portal& portal) { portal.link = back->second; });
  }
}

void RuleLinkExpansion::restore(Problem& problem) const {
  const auto isNamed = [&](const auto& twin) {
    return (problem.message + problem.fix.name).find(twin.first) != Id::npos;
  };
  if (std::ranges::any_of(originals_, isNamed)) problem.fix = {};
  const auto original = problem.ref.kind == Kind::portal ? originals_.find(problem.ref.key) : originals_.end();
  if (original == originals_.end()) return;
  problem.id = problem.ref.key = original->second;
  problem.fix = {};
}

}  // namespace limen::checks
