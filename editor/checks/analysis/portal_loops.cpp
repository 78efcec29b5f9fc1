#include "editor/checks/analysis/portal_loops.h"

#include <deque>
#include <ranges>

#include "editor/checks/checks.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

using Route = std::vector<const Portal*>;

bool isPassable(const Reachability& traffic, const Portal& entry) {
  const Portal* exit = exitOf(traffic.level(), entry);
  return exit && std::ranges::any_of(traffic.entrantsOf(entry), [&](const Arrival& in) {
           const glm::dmat4 warp = warpOf(entry, *exit);
           return entry.twoSided ||
                  (!blockerOf(traffic.geometry(), entry, in) &&
                   !blockerOf(traffic.geometry(), *exit, {in.scale * scaleOf(warp), rotationOf(warp) * in.up}));
         });
}

/// The shortest from a space to any that is wanted.
std::optional<Route> routeFrom(const Level& level, const PortalsBySpace& ways, const Id& start,
                               const std::function<bool(const Id&)>& isWanted) {
  std::map<Id, const Portal*> cameBy{{start, nullptr}};
  for (std::deque<Id> waiting{start}; !waiting.empty(); waiting.pop_front()) {
    if (isWanted(waiting.front())) {
      Route route;
      for (const Portal* last = cameBy[waiting.front()]; last; last = cameBy[last->space])
        route.insert(route.begin(), last);
      return route;
    }
    for (const Portal* portal : ways.at(waiting.front())) {
      const Id& beyond = exitOf(level, *portal)->space;
      if (cameBy.emplace(beyond, portal).second) waiting.push_back(beyond);
    }
  }
  return {};
}

/// It grows a network in which every space leads to every other. Each link that joins two of its spaces closes a loop,
/// and so does each chain that leaves it one way and comes back.
class LoopFinder {
 public:
  explicit LoopFinder(const Reachability& traffic) : level_(traffic.level()), open_(portalsBySpace(level_)) {
    for (Route& portals : std::views::values(open_)) {
      std::erase_if(portals, [&](const Portal* one) { return !isPassable(traffic, *one); });
      passable_.insert(portals.begin(), portals.end());
    }
    for (const Space* space : level_.spaces.inOrder()) {
      if (!network_.contains(space->id)) growFrom(space->id);
    }
  }

  const std::vector<Route>& routes() const { return routes_; }

  /// Null unless the link can be walked both ways.
  const Portal* wayBack(const Portal& portal) const {
    const Portal* exit = exitOf(level_, portal);
    return exit->link == portal.id && passable_.contains(exit) ? exit : nullptr;
  }

 private:
  void growFrom(const Id& root) {
    members_ = {root};
    waiting_ = {root};
    network_[root];
    for (; !waiting_.empty(); waiting_.pop_front()) {
      for (const Portal* portal : open_.at(waiting_.front())) {
        if (!taken_.contains(portal)) follow(*portal);
      }
    }
  }

  void follow(const Portal& portal) {
    const Id& beyond = exitOf(level_, portal)->space;
    if (!members_.contains(beyond) && wayBack(portal)) return take(portal);
    std::optional<Route> route =
        routeFrom(level_, open_, beyond, [&](const Id& space) { return members_.contains(space); });
    if (!route) return;
    route->insert(route->begin(), &portal);
    const Id& end = exitOf(level_, *route->back())->space;
    const Route home =
        routeFrom(level_, network_, end, [&](const Id& space) { return space == portal.space; }).value_or(Route());
    for (const Portal* step : *route) take(*step);
    route->insert(route->end(), home.begin(), home.end());
    routes_.push_back(*route);
  }

  void take(const Portal& portal) {
    for (const Portal* way : {&portal, wayBack(portal)}) {
      if (way && taken_.insert(way).second) network_[way->space].push_back(way);
    }
    const Id& beyond = exitOf(level_, portal)->space;
    network_[beyond];
    if (members_.insert(beyond).second) waiting_.push_back(beyond);
  }

  const Level& level_;
  PortalsBySpace open_;
  std::set<const Portal*> passable_;
  PortalsBySpace network_;
  std::set<const Portal*> taken_;
  std::set<Id> members_;
  std::deque<Id> waiting_;
  std::vector<Route> routes_;
};

Loop lapOf(const Reachability& traffic, Route route) {
  const Level& level = traffic.level();
  // It begins nearest to where play does.
  const Id spawn = spawnOf(level).space;
  std::ranges::rotate(route, std::ranges::min_element(route, {}, [&](const Portal* portal) {
                        return std::pair(portal->space != spawn, level.portals.rank(portal->id));
                      }));
  Loop loop;
  const Arrival start = traffic.entrantsOf(*route.front()).front();
  Arrival arrival = start;
  glm::dmat4 warp(1);
  for (const Portal* portal : route) {
    loop.portals.push_back(portal->id);
    warp = warpOf(*portal, *exitOf(level, *portal)) * warp;
    arrival = afterPassing(level, *portal, arrival);
  }
  const glm::dvec3& up = start.up;
  const glm::dvec3 tipped = rotationOf(warp) * up;
  const glm::dvec3 ahead = turnBetween({0, 1, 0}, up)[2];
  const glm::dvec3 turned = turnBetween(tipped, up) * rotationOf(warp) * ahead;
  const glm::dvec3 sill = sillOf(*route.front(), up);
  const glm::dvec3 walked = transformPoint(glm::inverse(warp), sill) - sill;
  const auto noticed = [](double value, double least) { return std::abs(value) < least ? 0 : tidy(value); };
  loop.scale = scaleOf(warp);
  loop.tilt = noticed(glm::degrees(std::atan2(glm::length(glm::cross(tipped, up)), glm::dot(tipped, up))), 0.05);
  loop.carriesGravity = glm::dot(arrival.up, up) < 0.9999;
  if (loop.tilt != 0) return loop;
  loop.turn = noticed(glm::degrees(std::atan2(glm::dot(glm::cross(ahead, turned), up), glm::dot(ahead, turned))), 0.05);
  loop.rise = noticed(glm::dot(walked, up), 0.005);
  if (loop.turn == 0 && !loop.scales()) loop.run = noticed(glm::length(walked - up * glm::dot(walked, up)), 0.005);
  return loop;
}

std::string degreesText(double degrees) { return numberText(std::round(std::abs(degrees) * 10) / 10) + "°"; }

std::string scalingText(double scale) {
  if (std::abs(scale - 0.5) < 1e-4) return "halves your size";
  if (std::abs(scale - 2) < 1e-4) return "doubles your size";
  const double percent = scale < 0.1 ? std::round(scale * 1e5) / 1e3 : std::round(scale * 1000) / 10;
  return (scale < 1 ? "shrinks you to " : "grows you to ") + numberText(percent) + "%";
}

}  // namespace

std::vector<Loop> loopsIn(const Reachability& traffic) {
  const LoopFinder finder(traffic);
  std::vector<Loop> loops;
  for (const Route& route : finder.routes()) {
    const Loop loop = lapOf(traffic, route);
    Route back;
    for (const Portal* portal : std::views::reverse(route)) back.push_back(finder.wayBack(*portal));
    const double sense = loop.scales() ? 1 - loop.scale : loop.rise != 0 ? loop.rise : std::fmod(loop.turn, 180);
    loops.push_back(sense < 0 && std::ranges::count(back, nullptr) == 0 ? lapOf(traffic, back) : loop);
  }
  return loops;
}

std::string describeLap(const Loop& loop) {
  std::string text;
  const auto add = [&](const std::string& words) { text += (text.empty() ? "" : ", ") + words; };
  if (loop.turn != 0)
    add("turns " + degreesText(loop.turn) + (std::abs(loop.turn) > 179.95 ? "" : loop.turn > 0 ? " left" : " right"));
  if (loop.tilt != 0) add((loop.carriesGravity ? "turns your gravity " : "tips you over by ") + degreesText(loop.tilt));
  if (loop.rise != 0) add((loop.rise > 0 ? "rises " : "falls ") + lengthText(std::abs(loop.rise)));
  if (loop.run != 0) add("runs on " + lengthText(loop.run));
  if (loop.scales()) add(scalingText(loop.scale));
  return text.empty() ? "changes nothing" : text;
}

void checkLoops(const Reachability& traffic, Problems& problems) {
  const Level& level = traffic.level();
  for (const Loop& loop : loopsIn(traffic)) {
    if (!loop.scales()) continue;
    // At the link that scales the most that way.
    const Portal& entry = *level.portals.find(std::ranges::max(loop.portals, {}, [&](const Id& id) {
      const Portal& portal = *level.portals.find(id);
      return std::log(warpScale(portal, *exitOf(level, portal))) * std::log(loop.scale);
    }));
    const Portal& exit = *exitOf(level, entry);
    problems.push_back(warningOf(
        exit, "endless-scaling",
        "ends a loop of " + std::to_string(loop.portals.size()) + (loop.portals.size() == 1 ? " portal" : " portals") +
            ", each lap of which " + scalingText(loop.scale) + " again",
        becomingPortal("Keep the Size",
                       resizedOnSill(exit, 1 / loop.scale, traffic.arrivalsIn(exit.space).front().up))));
  }
}

}  // namespace limen::checks
