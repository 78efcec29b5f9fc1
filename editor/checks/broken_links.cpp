// Portals that lead nowhere.
#include "editor/checks/checks.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::checks {
namespace {

/// To the portal that leads to it, or else to the only other loose one. Without either, it gets a room to lead to.
Fix linking(const Portal& portal, const std::map<Id, Id>& entries, const std::vector<const Portal*>& loose) {
  Id other = loose.size() == 2 ? loose[loose[0] == &portal ? 1 : 0]->id : "";
  if (const auto entry = entries.find(portal.id); entry != entries.end()) other = entry->second;
  if (other.empty())
    return {"Add a Room Behind", [id = portal.id](Level& level) { std::ignore = addSpaceBehind(level, id); }};
  return {"Link to " + inQuotes(other),
          [id = portal.id, other](Level& level) { std::ignore = link(level, id, other); }};
}

}  // namespace

void checkLinks(const Level& level, Problems& problems) {
  std::map<Id, Id> entries;
  std::vector<const Portal*> loose;
  const std::set<Id> ruled = ruledEndsOf(level);
  for (const Portal* portal : level.portals.inOrder()) {
    entries.emplace(portal->link, portal->id);
    if (portal->link.empty() ? !ruled.contains(portal->id) : !exitOf(level, *portal)) loose.push_back(portal);
  }
  for (const Portal* portal : loose) {
    const Fix fix = linking(*portal, entries, loose);
    if (portal->link.empty()) {
      problems.push_back(warningOf(*portal, "unlinked-portal", "has no link, so it is a solid panel", fix));
      continue;
    }
    const char* what = level.objects.contains(portal->link) ? "is an object, not a portal" : "does not exist";
    problems.push_back(problemWith(*portal, Severity::error, "broken-link",
                                   "links to " + inQuotes(portal->link) + ", which " + what, fix));
  }
}

bool speaksForLink(const Level& level, const Portal& entry) {
  const Portal* exit = exitOf(level, entry);
  return exit && (!isPaired(level, entry) || level.portals.rank(entry.id) <= level.portals.rank(exit->id));
}

}  // namespace limen::checks
