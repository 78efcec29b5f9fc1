#include "editor/checks/analysis/reachability.h"

#include <deque>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// Loops that scale or tilt the player would make them without end.
constexpr std::size_t kMaxArrivals = 16;
/// As in play.
constexpr double kWidestScale = 64.01;

}  // namespace

Reachability::Reachability(const Geometry& geometry) : geometry_(geometry) {
  if (level().spaces.contains(spawnOf(level()).space)) spreadFrom(spawnOf(level()).space);
  level().spaces.forEach([&](const Space& space) { arrivals_.insert({space.id, {{1, upOf(level(), space.id)}}}); });
}

void Reachability::spreadFrom(const Id& space) {
  std::deque<std::pair<Id, Arrival>> waiting{{space, {1, upOf(level(), space)}}};
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto& [here, arrival] = waiting.front();
    std::vector<Arrival>& known = arrivals_[here];
    const auto isSame = [&now = arrival](const Arrival& other) {
      return std::abs(other.scale / now.scale - 1) < 1e-3 && glm::dot(other.up, now.up) > 0.999;
    };
    if (known.size() == kMaxArrivals || std::ranges::any_of(known, isSame)) continue;
    if (known.empty()) reached_.push_back(here);
    known.push_back(arrival);
    for (const Portal* portal : geometry_.portalsOf(here)) {
      const Portal* exit = exitOf(level(), *portal);
      if (!exit || !portal->passable || shortfallOf(level().settings.player, *portal, arrival) > 1) continue;
      const Arrival next = afterPassing(level(), *portal, arrival);
      if (next.scale < kWidestScale && next.scale > 1 / kWidestScale) waiting.emplace_back(exit->space, next);
    }
  }
}

std::vector<Arrival> Reachability::entrantsOf(const Portal& portal) const {
  if (!portal.passable) return {};
  std::vector<Arrival> entrants = arrivalsIn(portal.space);
  std::erase_if(entrants, [&](const Arrival& one) { return shortfallOf(level().settings.player, portal, one) > 1; });
  return entrants;
}

PortalsBySpace portalsBySpace(const Level& level) {
  PortalsBySpace portals;
  level.spaces.forEach([&](const Space& space) { portals[space.id]; });
  for (const Portal* portal : level.portals.inOrder()) portals[portal->space].push_back(portal);
  return portals;
}

std::vector<Id> spacesReachedFrom(const Level& level, const PortalsBySpace& portals, const Id& start) {
  std::vector<Id> reached{start};
  std::set<Id> known{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Portal* portal : portals.at(reached[next])) {
      const Portal* exit = exitOf(level, *portal);
      if (exit && known.insert(exit->space).second) reached.push_back(exit->space);
    }
  }
  return reached;
}

double shortfallOf(const PlayerSettings& player, const Portal& portal, const Arrival& arrival) {
  const double radius = std::min(player.radius, player.height / 2) * arrival.scale;
  const double height = std::clamp(player.crouchHeight * arrival.scale, 2 * radius, player.height * arrival.scale);
  const glm::dvec2 halfCore(arrival.up * rotationMatrix(portal.rotation) * (height / 2 - radius));
  const std::vector<glm::dvec2> outline = outlineOf(portal);
  glm::dvec2 middle(0);
  if (portal.outline == Outline::polygon) {
    for (const glm::dvec2& corner : outline) middle += corner / static_cast<double>(outline.size());
  }
  double shortfall = 0;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const glm::dvec2 side = outline[(index + 1) % outline.size()] - outline[index];
    if (glm::length(side) < 1e-12) continue;
    const glm::dvec2 outward = glm::normalize(glm::dvec2(side.y, -side.x));
    const double room = glm::dot(outline[index] - middle, outward);
    shortfall = std::max(shortfall, (radius + std::abs(glm::dot(halfCore, outward))) / room);
  }
  return shortfall;
}

Arrival afterPassing(const Level& level, const Portal& portal, const Arrival& arrival) {
  const Portal& exit = *exitOf(level, portal);
  return {arrival.scale * warpScale(portal, exit),
          portal.carryGravity ? rotationOf(warpOf(portal, exit)) * arrival.up : upOf(level, exit.space)};
}

bool isUpright(const Portal& portal, const glm::dvec3& up) { return std::abs(glm::dot(frontOf(portal), up)) < 0.3; }

glm::dvec3 sillOf(const Portal& portal, const glm::dvec3& up) {
  const std::vector<glm::dvec3> corners = openingOf(portal).corners;
  const auto heightOf = [&](const glm::dvec3& corner) { return glm::dot(corner, up); };
  const double lowest = heightOf(std::ranges::min(corners, {}, heightOf));
  Aabb sill;
  for (const glm::dvec3& corner : corners) {
    if (heightOf(corner) < lowest + portal.size.y * 1e-5) sill.include(corner);
  }
  return sill.centre();
}

Portal resizedOnSill(Portal portal, double factor, const glm::dvec3& up) {
  const glm::dvec3 sill = sillOf(portal, up);
  portal.size = tidy(glm::dvec3(portal.size * factor, 0));
  portal.position = tidy(sill + (portal.position - sill) * factor);
  return portal;
}

std::optional<double> floorUnderSill(const Geometry& geometry, const Portal& portal, const glm::dvec3& up) {
  const glm::dvec3 sill = sillOf(portal, up);
  const double height = 2 * glm::dot(portal.position - sill, up);
  // Near enough to stand on the first of a flight of steps.
  const Ray down{sill + frontOf(portal) * (0.02 * height), -up};
  const std::vector<SolidInterval> spans =
      spansAlong(geometry, portal.space, down, -0.5 * height, std::numeric_limits<double>::infinity());
  return spans.empty() ? std::nullopt : std::optional(spans.front().from);
}

bool isDoorway(const Geometry& geometry, const Portal& portal, const Arrival& arrival) {
  if (!isUpright(portal, arrival.up)) return false;
  const std::optional<double> floor = floorUnderSill(geometry, portal, arrival.up);
  const double toMiddle = glm::dot(portal.position - sillOf(portal, arrival.up), arrival.up);
  return floor && *floor > -toMiddle && *floor <= geometry.level().settings.player.stepHeight * arrival.scale;
}

}  // namespace limen::checks
