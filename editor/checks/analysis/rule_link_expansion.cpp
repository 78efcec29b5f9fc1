#include "editor/checks/analysis/rule_link_expansion.h"

#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::checks {

RuleLinkExpansion::RuleLinkExpansion(const Level& level) : level_(level) {
  std::map<std::pair<Id, Id>, Id> copies;
  for (const RuleLink& link : ruleLinksOf(level)) {
    Portal copy = *level.portals.find(link.entrance);
    copy.id += " (by rule " + link.rule + ")";
    while (level_.portals.contains(copy.id)) copy.id += '+';
    copy.link = link.exit;
    originals_[copies[{link.entrance, link.exit}] = copy.id] = link.entrance;
    level_.portals.put(std::move(copy));
  }
  for (const auto& [ends, copy] : copies) {
    const auto back = copies.find({ends.second, ends.first});
    if (back != copies.end()) level_.portals.edit(copy, [&](Portal& portal) { portal.link = back->second; });
  }
}

void RuleLinkExpansion::remapProblem(Problem& problem) const {
  const std::string text = problem.message + problem.fix.name;
  const auto isNamed = [&](const auto& copy) { return text.find(copy.first) != Id::npos; };
  if (std::ranges::any_of(originals_, isNamed)) problem.fix = {};
  const auto original = problem.ref.kind == Kind::portal ? originals_.find(problem.ref.key) : originals_.end();
  if (original == originals_.end()) return;
  problem.id = problem.ref.key = original->second;
  problem.fix = {};
}

}  // namespace limen::checks
