// Spaces that no link leads to, or out of.
#include "editor/checks/checks.h"
#include "editor/edits/links.h"

namespace limen {
namespace {

Fix joining(const Portal* one, const Portal* other) {
  if (!one || !other) return {};
  return {"Link " + inQuotes(one->id) + " to " + inQuotes(other->id),
          [ends = std::pair(one->id, other->id)](Level& level) { std::ignore = link(level, ends.first, ends.second); }};
}

}  // namespace

void checkReach(const Level& level, Problems& problems) {
  const Id start = spawnOf(level).space;
  if (!level.spaces.contains(start)) return;
  PortalsBySpace portals = portalsBySpace(level);
  const std::vector<Id> order = spacesReachedFrom(level, portals, start);
  const std::set<Id> reached(order.begin(), order.end());

  const Portal* spare = nullptr;     // a loose end that the player can get to
  std::map<Id, const Portal*> ways;  // into each space
  for (const Id& space : order) {
    for (const Portal* portal : portals[space]) {
      const Portal* exit = exitOf(level, *portal);
      if (!exit && !spare) spare = portal;
      if (exit && exit->space != space) ways.emplace(exit->space, portal);
    }
  }
  level.spaces.forEach([&](const Space& space) {
    const std::vector<const Portal*>& own = portals[space.id];
    const auto leadsOut = [&](const Portal* portal) {
      return exitOf(level, *portal) && exitOf(level, *portal)->space != space.id;
    };
    if (!reached.contains(space.id)) {
      const auto out = std::ranges::find_if(own, [&](const Portal* portal) {
        const Portal* exit = exitOf(level, *portal);
        return exit && reached.contains(exit->space) && !exitOf(level, *exit);
      });
      const auto loose = std::ranges::find_if(own, [&](const Portal* portal) { return !exitOf(level, *portal); });
      const Fix fix = out != own.end() ? joining(exitOf(level, **out), *out)
                                       : joining(spare, loose != own.end() ? *loose : nullptr);
      problems.push_back(warningOf(space, "unreachable-space", "cannot be reached from the spawn", fix));
    } else if (space.id != start && std::ranges::none_of(own, leadsOut)) {
      const Portal* in = ways.at(space.id);
      problems.push_back(warningOf(space, "dead-end-space", "cannot be left again", joining(exitOf(level, *in), in)));
    }
  });
}

}  // namespace limen
