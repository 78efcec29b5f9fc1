// Checks for spaces that the player cannot reach, or cannot leave.
#include "editor/checks/checks.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::checks {
namespace {

Fix linkPairFix(const Portal* one, const Portal* other) {
  if (!one || !other) return {};
  return {"Link " + inQuotes(one->id) + " to " + inQuotes(other->id),
          [ends = std::pair(one->id, other->id)](Level& level) { std::ignore = link(level, ends.first, ends.second); }};
}

/// Spaces in which a rule finishes the level, and spaces that the portal gun can lead out of.
std::set<Id> spacesNeedingNoExit(const Level& level) {
  std::set<Id> spaces;
  level.rules.forEach([&](const Rule& rule) {
    if (std::ranges::count(rule.then, ActionType::finish, &Action::type) == 0) return;
    for (const Ref& ref : watchedBy(rule)) {
      spaces.insert(spaceOf(level, ref));
      const Portal* portal = ref.kind == Kind::portal ? level.portals.find(ref.key) : nullptr;
      if (const Portal* exit = portal ? exitOf(level, *portal) : nullptr) spaces.insert(exit->space);
    }
  });
  if (!level.settings.gun) return spaces;
  const auto takesPortals = [&](const Id& id) {
    return level.materials.contains(id) && level.materials.find(id)->takesPortals;
  };
  level.objects.forEach([&](const Object& object) {
    forEachMaterial(object, [&](const Id& material) {
      if (takesPortals(material)) spaces.insert(object.space);
    });
  });
  return spaces;
}

/// A door that is too small or blocked is reported by checkExits(), so it counts as traversable here.
bool isTraversable(const Reachability& reachability, const Portal& portal, const Portal& exit) {
  if (!portal.passable) return false;
  const Geometry& geometry = reachability.geometry();
  const std::vector<Arrival> arrivals = reachability.arrivalsAt(portal);
  if (arrivals.empty()) return isDoorway(geometry, portal, reachability.arrivalsIn(portal.space).front());
  const Level& level = geometry.level();
  const auto isBehindGlass = [&](const Portal& end, const Arrival& arrival) {
    const Object* blocker = blockerOf(geometry, end, arrival);
    return blocker && isGlass(level, *blocker) && !changeableObjectsOf(level).contains(blocker->id);
  };
  return !isBehindGlass(portal, arrivals.front()) &&
         !isBehindGlass(exit, afterPassing(level, portal, arrivals.front()));
}

/// Which spaces the player gets to from the spawn, and by which portals.
struct TraversalGraph {
  TraversalGraph(const Reachability& reachability, const PortalsBySpace& portals, const Id& start) : reached{start} {
    incoming[start];
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const Portal* portal : portals.at(reached[next])) {
        const Portal* exit = exitOf(reachability.level(), *portal);
        if (!exit) {
          if (!unlinked && !portal->isMirror) unlinked = portal;
        } else if (exit->space != portal->space && isTraversable(reachability, *portal, *exit)) {
          if (!incoming.contains(exit->space)) reached.push_back(exit->space);
          incoming[exit->space].push_back(portal);
        } else {
          viewOnly.emplace(exit->space, portal);
        }
      }
    }
  }

  /// Adds a space and all spaces that lead to it. Returns false if it was already in the set, or is unreachable.
  bool floodBackwards(const Id& space, std::set<Id>& flooded) const {
    if (!incoming.contains(space) || !flooded.insert(space).second) return false;
    for (std::vector<Id> stack{space}; !stack.empty();) {
      const std::vector<const Portal*>& entrances = incoming.at(stack.back());
      stack.pop_back();
      for (const Portal* entrance : entrances) {
        if (flooded.insert(entrance->space).second) stack.push_back(entrance->space);
      }
    }
    return true;
  }

  /// The first space of each sink: a strongly connected component with no way out and none of `ends` in it.
  std::vector<Id> deadEnds(const std::set<Id>& ends) const {
    std::set<Id> safe;
    for (const Id& end : ends) floodBackwards(end, safe);
    std::vector<Id> found = reached;
    std::set<Id> flooded = safe;
    std::erase_if(found, [&](const Id& space) { return !floodBackwards(space, flooded); });
    // No space in `found` leads to an earlier one, so each is a dead end unless it leads to a later one.
    std::ranges::reverse(found);
    std::erase_if(found, [&](const Id& space) { return !floodBackwards(space, safe); });
    return found;
  }

  std::vector<Id> reached;
  std::map<Id, std::vector<const Portal*>> incoming;
  std::map<Id, const Portal*> viewOnly;  ///< portals that lead to no new space, by the space they show
  const Portal* unlinked = nullptr;      ///< an unlinked portal that the player can reach
};

Fix connectSpaceFix(const Level& level, const TraversalGraph& graph, const std::vector<const Portal*>& own) {
  const auto out = std::ranges::find_if(own, [&](const Portal* portal) {
    const Portal* exit = exitOf(level, *portal);
    return exit && graph.incoming.contains(exit->space) && !exitOf(level, *exit);
  });
  if (out != own.end()) return linkPairFix(exitOf(level, **out), *out);
  const auto unlinked =
      std::ranges::find_if(own, [&](const Portal* portal) { return !portal->isMirror && !exitOf(level, *portal); });
  return linkPairFix(graph.unlinked, unlinked != own.end() ? *unlinked : nullptr);
}

}  // namespace

void checkReachability(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  const Id start = spawnOf(level).space;
  if (!level.spaces.contains(start)) return;
  const PortalsBySpace portals = portalsBySpace(level);
  const TraversalGraph graph(reachability, portals, start);
  // Spaces behind an impassable portal are only meant to be seen.
  std::set<Id> backdrops;
  for (const auto& [space, portal] : graph.viewOnly) {
    if (portal->passable || graph.incoming.contains(space) || backdrops.contains(space)) continue;
    std::ranges::move(spacesReachedFrom(level, portals, space), std::inserter(backdrops, backdrops.end()));
  }
  level.spaces.forEach([&](const Space& space) {
    if (graph.incoming.contains(space.id) || backdrops.contains(space.id)) return;
    std::string detail = "cannot be reached from the spawn";
    if (const auto portal = graph.viewOnly.find(space.id); portal != graph.viewOnly.end()) {
      detail += ": the player sees it through " + inQuotes(portal->second->id) + ", but cannot pass";
    }
    addWarning(problems, space, "unreachable-space", detail, connectSpaceFix(level, graph, portals.at(space.id)));
  });
  std::set<Id> ends = spacesNeedingNoExit(level);
  ends.insert(start);
  for (const Id& deadEnd : graph.deadEnds(ends)) {
    const Portal* in = graph.incoming.at(deadEnd).front();
    const bool leadsOn = graph.incoming.at(deadEnd).size() > 1;
    addWarning(problems, *level.spaces.find(deadEnd), "dead-end-space",
               leadsOn ? "has no way back toward the spawn" : "has no way out",
               isPaired(level, *in) ? Fix() : linkPairFix(exitOf(level, *in), in));
  }
}

}  // namespace limen::checks
