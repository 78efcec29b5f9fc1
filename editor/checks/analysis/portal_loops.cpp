#include "editor/checks/analysis/portal_loops.h"

#include <deque>
#include <ranges>

#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

using Route = std::vector<const Portal*>;

bool isPassable(const Reachability& reachability, const Portal& entrance) {
  const Portal* exit = exitOf(reachability.level(), entrance);
  return exit && std::ranges::any_of(reachability.arrivalsAt(entrance), [&](const Arrival& in) {
           const glm::dmat4 warp = warpOf(entrance, *exit);
           return entrance.twoSided ||
                  (!blockerOf(reachability.geometry(), entrance, in) &&
                   !blockerOf(reachability.geometry(), *exit, {in.scale * scaleOf(warp), rotationOf(warp) * in.up}));
         });
}

/// Breadth-first search for the shortest route from `start` to a goal space.
std::optional<Route> shortestRoute(const Level& level, const PortalsBySpace& portals, const Id& start,
                                   const std::function<bool(const Id&)>& isGoal) {
  std::map<Id, const Portal*> enteredBy{{start, nullptr}};
  for (std::deque<Id> queue{start}; !queue.empty(); queue.pop_front()) {
    if (isGoal(queue.front())) {
      Route route;
      for (const Portal* last = enteredBy[queue.front()]; last; last = enteredBy[last->space])
        route.insert(route.begin(), last);
      return route;
    }
    for (const Portal* portal : portals.at(queue.front())) {
      const Id& exitSpace = exitOf(level, *portal)->space;
      if (enteredBy.emplace(exitSpace, portal).second) queue.push_back(exitSpace);
    }
  }
  return {};
}

/// Finds a cycle basis by growing a strongly connected graph of spaces (an ear decomposition). Each link between two of
/// its spaces closes a loop, and so does each one-way chain that leaves it and returns.
class LoopFinder {
 public:
  explicit LoopFinder(const Reachability& reachability)
      : level_(reachability.level()), outgoing_(portalsBySpace(level_)) {
    for (Route& portals : std::views::values(outgoing_)) {
      std::erase_if(portals, [&](const Portal* one) { return !isPassable(reachability, *one); });
      passable_.insert(portals.begin(), portals.end());
    }
    for (const Space* space : level_.spaces.inOrder()) {
      if (!graph_.contains(space->id)) growFrom(space->id);
    }
  }

  const std::vector<Route>& routes() const { return routes_; }

  /// Null unless the link can be walked both ways.
  const Portal* reverseOf(const Portal& portal) const {
    const Portal* exit = exitOf(level_, portal);
    return exit->link == portal.id && passable_.contains(exit) ? exit : nullptr;
  }

 private:
  void growFrom(const Id& root) {
    members_ = {root};
    queue_ = {root};
    graph_[root];
    for (; !queue_.empty(); queue_.pop_front()) {
      for (const Portal* portal : outgoing_.at(queue_.front())) {
        if (!added_.contains(portal)) visit(*portal);
      }
    }
  }

  void visit(const Portal& portal) {
    const Id& exitSpace = exitOf(level_, portal)->space;
    if (!members_.contains(exitSpace) && reverseOf(portal)) return addLink(portal);
    std::optional<Route> route =
        shortestRoute(level_, outgoing_, exitSpace, [&](const Id& space) { return members_.contains(space); });
    if (!route) return;
    route->insert(route->begin(), &portal);
    const Id& end = exitOf(level_, *route->back())->space;
    const Route closing =
        shortestRoute(level_, graph_, end, [&](const Id& space) { return space == portal.space; }).value_or(Route());
    for (const Portal* step : *route) addLink(*step);
    route->insert(route->end(), closing.begin(), closing.end());
    routes_.push_back(*route);
  }

  void addLink(const Portal& portal) {
    for (const Portal* edge : {&portal, reverseOf(portal)}) {
      if (edge && added_.insert(edge).second) graph_[edge->space].push_back(edge);
    }
    const Id& exitSpace = exitOf(level_, portal)->space;
    graph_[exitSpace];
    if (members_.insert(exitSpace).second) queue_.push_back(exitSpace);
  }

  const Level& level_;
  PortalsBySpace outgoing_;
  std::set<const Portal*> passable_;
  PortalsBySpace graph_;
  std::set<const Portal*> added_;
  std::set<Id> members_;
  std::deque<Id> queue_;
  std::vector<Route> routes_;
};

double significant(double value, double epsilon) { return std::abs(value) < epsilon ? 0 : roundNoise(value); }

Loop measureLap(const Reachability& reachability, Route route) {
  const Level& level = reachability.level();
  // Start the lap in the spawn's space if possible.
  const Id spawn = spawnOf(level).space;
  const auto orderOf = [&](const Portal* one) { return std::pair(one->space != spawn, level.portals.rank(one->id)); };
  std::ranges::rotate(route, std::ranges::min_element(route, {}, orderOf));
  Loop loop;
  const Arrival start = reachability.arrivalsAt(*route.front()).front();
  Arrival arrival = start;
  glm::dmat4 warp(1);
  for (const Portal* portal : route) {
    loop.portals.push_back(portal->id);
    warp = warpOf(*portal, *exitOf(level, *portal)) * warp;
    arrival = afterPassing(level, *portal, arrival);
  }
  const glm::dvec3& up = start.up;
  const glm::dvec3 tilted = rotationOf(warp) * up;
  const glm::dvec3 ahead = rotationBetween({0, 1, 0}, up)[2];
  const glm::dvec3 rotated = rotationBetween(tilted, up) * rotationOf(warp) * ahead;
  const glm::dvec3 sill = sillOf(*route.front(), up);
  const glm::dvec3 walked = transformPoint(glm::inverse(warp), sill) - sill;
  loop.scale = scaleOf(warp);
  loop.tilt = significant(glm::degrees(std::atan2(glm::length(glm::cross(tilted, up)), glm::dot(tilted, up))), 0.05);
  loop.carriesGravity = glm::dot(arrival.up, up) < 0.9999;
  if (loop.tilt != 0) return loop;
  loop.yaw =
      significant(glm::degrees(std::atan2(glm::dot(glm::cross(ahead, rotated), up), glm::dot(ahead, rotated))), 0.05);
  loop.rise = significant(glm::dot(walked, up), 0.005);
  if (loop.yaw == 0 && !loop.scales())
    loop.advance = significant(glm::length(walked - up * glm::dot(walked, up)), 0.005);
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

std::vector<Loop> loopsIn(const Reachability& reachability) {
  const LoopFinder finder(reachability);
  std::vector<Loop> loops;
  for (const Route& route : finder.routes()) {
    const Loop loop = measureLap(reachability, route);
    Route back;
    for (const Portal* portal : std::views::reverse(route)) back.push_back(finder.reverseOf(*portal));
    const double sense = loop.scales() ? 1 - loop.scale : loop.rise != 0 ? loop.rise : std::fmod(loop.yaw, 180);
    loops.push_back(sense < 0 && std::ranges::count(back, nullptr) == 0 ? measureLap(reachability, back) : loop);
  }
  return loops;
}

std::string describeLap(const Loop& loop) {
  std::string text;
  const auto add = [&](const std::string& phrase) { text += (text.empty() ? "" : ", ") + phrase; };
  if (loop.yaw != 0)
    add("turns " + degreesText(loop.yaw) + (std::abs(loop.yaw) > 179.95 ? "" : loop.yaw > 0 ? " left" : " right"));
  if (loop.tilt != 0) add((loop.carriesGravity ? "turns your gravity " : "tips you over by ") + degreesText(loop.tilt));
  if (loop.rise != 0) add((loop.rise > 0 ? "rises " : "falls ") + lengthText(std::abs(loop.rise)));
  if (loop.advance != 0) add("runs on " + lengthText(loop.advance));
  if (loop.scales()) add(scalingText(loop.scale));
  return text.empty() ? "changes nothing" : text;
}

void checkLoops(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  for (const Loop& loop : loopsIn(reachability)) {
    if (!loop.scales()) continue;
    // Report it at the link that contributes most to the scaling.
    const Portal& entrance = *level.portals.find(std::ranges::max(loop.portals, {}, [&](const Id& id) {
      const Portal& portal = *level.portals.find(id);
      return std::log(warpScale(portal, *exitOf(level, portal))) * std::log(loop.scale);
    }));
    const Portal& exit = *exitOf(level, entrance);
    const std::string length =
        std::to_string(loop.portals.size()) + (loop.portals.size() == 1 ? " portal" : " portals");
    addWarning(
        problems, exit, "endless-scaling",
        "ends a loop of " + length + ", each lap of which " + scalingText(loop.scale) + " again",
        portalFix("Keep the Size", resizedOnSill(exit, 1 / loop.scale, reachability.arrivalsIn(exit.space)[0].up)));
  }
}

}  // namespace limen::checks
