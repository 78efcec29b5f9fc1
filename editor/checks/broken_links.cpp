// Checks for portals with a missing or broken link.
#include "editor/checks/checks.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::checks {
namespace {

/// Links to the portal that leads here, or else to the only other unlinked one. Without either, adds a room behind.
Fix linkFix(const Portal& portal, const std::map<Id, Id>& incoming, const std::vector<const Portal*>& unlinked) {
  Id other = unlinked.size() == 2 ? unlinked[unlinked[0] == &portal ? 1 : 0]->id : "";
  if (const auto entrance = incoming.find(portal.id); entrance != incoming.end()) other = entrance->second;
  if (other.empty())
    return {"Add a Room Behind", [id = portal.id](Level& level) { std::ignore = addSpaceBehind(level, id); }};
  return {"Link to " + inQuotes(other),
          [id = portal.id, other](Level& level) { std::ignore = link(level, id, other); }};
}

}  // namespace

void checkLinks(const Level& level, Problems& problems) {
  std::map<Id, Id> incoming;
  std::vector<const Portal*> unlinked;
  const std::set<Id> linkedByRules = ruleLinkedPortalsOf(level);
  for (const Portal* portal : level.portals.inOrder()) {
    if (portal->isMirror) continue;
    incoming.emplace(portal->link, portal->id);
    if (portal->link.empty() ? !linkedByRules.contains(portal->id) : !exitOf(level, *portal))
      unlinked.push_back(portal);
  }
  for (const Portal* portal : unlinked) {
    const Fix fix = linkFix(*portal, incoming, unlinked);
    if (portal->link.empty()) {
      addWarning(problems, *portal, "unlinked-portal", "has no link, so it is a solid panel", fix);
      continue;
    }
    const char* what = level.objects.contains(portal->link) ? "is an object, not a portal" : "does not exist";
    addProblem(problems, *portal, Severity::error, "broken-link",
               "links to " + inQuotes(portal->link) + ", which " + what, fix);
  }
}

bool isPrimaryEnd(const Level& level, const Portal& entrance) {
  const Portal* exit = exitOf(level, entrance);
  return exit && (!isPaired(level, entrance) || level.portals.rank(entrance.id) <= level.portals.rank(exit->id));
}

}  // namespace limen::checks
