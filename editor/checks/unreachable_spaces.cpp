// Spaces that the player cannot get to, or out of.
#include "editor/checks/checks.h"
#include "editor/edits/portal_links.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::checks {
namespace {

Fix joining(const Portal* one, const Portal* other) {
  if (!one || !other) return {};
  return {"Link " + inQuotes(one->id) + " to " + inQuotes(other->id),
          [ends = std::pair(one->id, other->id)](Level& level) { std::ignore = link(level, ends.first, ends.second); }};
}

/// Those in which a rule finishes the level, and those that the portal gun can lead out of.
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
    if (takesPortals(object.material) || std::ranges::any_of(object.faces, takesPortals)) spaces.insert(object.space);
  });
  return spaces;
}

/// A door that is too small or blocked is a problem of its own, and counts as a way here.
bool isWay(const Reachability& traffic, const Portal& portal, const Portal& exit) {
  if (!portal.passable) return false;
  const std::vector<Arrival> entrants = traffic.entrantsOf(portal);
  if (entrants.empty()) return isDoorway(traffic.geometry(), portal, traffic.arrivalsIn(portal.space).front());
  const auto isGlazed = [&](const Portal& end, const Arrival& arrival) {
    const Object* pane = blockerOf(traffic.geometry(), end, arrival);
    return pane && isGlass(traffic.level(), *pane) && !changeableObjectsOf(traffic.level()).contains(pane->id);
  };
  return !isGlazed(portal, entrants.front()) &&
         !isGlazed(exit, afterPassing(traffic.level(), portal, entrants.front()));
}

/// Which spaces the player gets to from the spawn, and by which portals.
struct Ways {
  Ways(const Reachability& traffic, const PortalsBySpace& portals, const Id& start) : reached{start} {
    into[start];
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const Portal* portal : portals.at(reached[next])) {
        const Portal* exit = exitOf(traffic.level(), *portal);
        if (!exit) {
          if (!spare) spare = portal;
        } else if (exit->space != portal->space && isWay(traffic, *portal, *exit)) {
          if (!into.contains(exit->space)) reached.push_back(exit->space);
          into[exit->space].push_back(portal);
        } else {
          windows.emplace(exit->space, portal);
        }
      }
    }
  }

  /// Adds a space, and all that lead to it. Returns false if it was there already.
  bool floodBack(const Id& space, std::set<Id>& flooded) const {
    if (!into.contains(space) || !flooded.insert(space).second) return false;
    for (std::vector<Id> waiting{space}; !waiting.empty();) {
      const std::vector<const Portal*>& entries = into.at(waiting.back());
      waiting.pop_back();
      for (const Portal* entry : entries) {
        if (flooded.insert(entry->space).second) waiting.push_back(entry->space);
      }
    }
    return true;
  }

  /// The first space of each set that leads only to itself, and has none of `ends` in it.
  std::vector<Id> traps(const std::set<Id>& ends) const {
    std::set<Id> safe;
    for (const Id& end : ends) floodBack(end, safe);
    std::vector<Id> found;
    std::set<Id> flooded = safe;
    std::ranges::copy_if(reached, std::back_inserter(found),
                         [&](const Id& space) { return floodBack(space, flooded); });
    // None of those leads to an earlier one. So each is a trap unless it leads to a later one.
    std::vector<Id> last;
    std::copy_if(found.rbegin(), found.rend(), std::back_inserter(last),
                 [&](const Id& space) { return floodBack(space, safe); });
    return last;
  }

  std::vector<Id> reached;
  std::map<Id, std::vector<const Portal*>> into;
  std::map<Id, const Portal*> windows;  ///< by the space that they show
  const Portal* spare = nullptr;        ///< a loose end that the player can get to
};

Fix linkingIn(const Level& level, const Ways& ways, const std::vector<const Portal*>& own) {
  const auto out = std::ranges::find_if(own, [&](const Portal* portal) {
    const Portal* exit = exitOf(level, *portal);
    return exit && ways.into.contains(exit->space) && !exitOf(level, *exit);
  });
  if (out != own.end()) return joining(exitOf(level, **out), *out);
  const auto loose = std::ranges::find_if(own, [&](const Portal* portal) { return !exitOf(level, *portal); });
  return joining(ways.spare, loose != own.end() ? *loose : nullptr);
}

}  // namespace

void checkReach(const Reachability& traffic, Problems& problems) {
  const Level& level = traffic.level();
  const Id start = spawnOf(level).space;
  if (!level.spaces.contains(start)) return;
  const PortalsBySpace portals = portalsBySpace(level);
  const Ways ways(traffic, portals, start);
  // What lies beyond a window is there to be looked at.
  std::set<Id> scenery;
  for (const auto& [space, window] : ways.windows) {
    if (window->passable || ways.into.contains(space) || scenery.contains(space)) continue;
    std::ranges::move(spacesReachedFrom(level, portals, space), std::inserter(scenery, scenery.end()));
  }
  level.spaces.forEach([&](const Space& space) {
    if (ways.into.contains(space.id) || scenery.contains(space.id)) return;
    const auto window = ways.windows.find(space.id);
    const std::string seen = window == ways.windows.end()
                                 ? ""
                                 : ": the player sees it through " + inQuotes(window->second->id) + ", but cannot pass";
    problems.push_back(warningOf(space, "unreachable-space", "cannot be reached from the spawn" + seen,
                                 linkingIn(level, ways, portals.at(space.id))));
  });
  std::set<Id> ends = spacesNeedingNoExit(level);
  ends.insert(start);
  for (const Id& trap : ways.traps(ends)) {
    const Portal* in = ways.into.at(trap).front();
    const bool leadsOn = ways.into.at(trap).size() > 1;
    problems.push_back(warningOf(*level.spaces.find(trap), "dead-end-space",
                                 leadsOn ? "has no way back toward the spawn" : "cannot be left again",
                                 isPaired(level, *in) ? Fix() : joining(exitOf(level, *in), in)));
  }
}

}  // namespace limen::checks
