#include "editor/checks/analysis/reachability.h"

#include <deque>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// Per space. Loops that scale or tilt the player would otherwise produce arrivals without end.
constexpr std::size_t kMaxArrivals = 16;
/// The limit on the player's scale in play, plus a margin.
constexpr double kMaxPlayerScale = 64.01;

/// The ways that the player can stand in a space without a portal's help, but for the one that its gravity gives.
std::vector<glm::dvec3> otherUpsIn(const Level& level, const Id& space) {
  std::vector<glm::dvec3> gravities;
  level.volumes.forEach([&](const Volume& volume) {
    if (volume.space == space && volume.gravity) gravities.push_back(rotationMatrix(volume.rotation) * *volume.gravity);
  });
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      const auto* change = action.as<GravityAction>();
      if (change && (change->space.empty() || change->space == space)) gravities.push_back(change->gravity);
    }
  });
  if (level.settings.player.walksOnWalls)
    gravities.insert(gravities.end(), {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}});
  std::erase(gravities, glm::dvec3(0));
  for (glm::dvec3& gravity : gravities) gravity = -glm::normalize(gravity);
  return gravities;
}

}  // namespace

Reachability::Reachability(const Geometry& geometry) : geometry_(geometry) {
  if (level().spaces.contains(spawnOf(level()).space)) floodFill(spawnOf(level()).space);
  level().spaces.forEach([&](const Space& space) { arrivals_.insert({space.id, {{1, upOf(level(), space.id)}}}); });
}

void Reachability::floodFill(const Id& space) {
  std::deque<std::pair<Id, Arrival>> queue{{space, {1, upOf(level(), space)}}};
  for (; !queue.empty(); queue.pop_front()) {
    const auto& [current, arrival] = queue.front();
    std::vector<Arrival>& known = arrivals_[current];
    const auto isSame = [&now = arrival](const Arrival& other) {
      return std::abs(other.scale / now.scale - 1) < 1e-3 && glm::dot(other.up, now.up) > 0.999;
    };
    if (known.size() == kMaxArrivals || std::ranges::any_of(known, isSame)) continue;
    if (known.empty()) {
      reached_.push_back(current);
      for (const glm::dvec3& up : otherUpsIn(level(), current)) queue.emplace_back(current, Arrival{arrival.scale, up});
    }
    known.push_back(arrival);
    for (const Portal* portal : geometry_.portalsOf(current)) {
      const Portal* exit = exitOf(level(), *portal);
      if (!exit || !portal->passable || requiredScaleOf(level().settings.player, *portal, arrival) > 1) continue;
      const Arrival next = afterPassing(level(), *portal, arrival);
      if (next.scale < kMaxPlayerScale && next.scale > 1 / kMaxPlayerScale) queue.emplace_back(exit->space, next);
    }
  }
}

std::vector<Arrival> Reachability::arrivalsAt(const Portal& portal) const {
  if (!portal.passable) return {};
  std::vector<Arrival> arrivals = arrivalsIn(portal.space);
  std::erase_if(arrivals,
                [&](const Arrival& one) { return requiredScaleOf(level().settings.player, portal, one) > 1; });
  return arrivals;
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

double requiredScaleOf(const PlayerSettings& player, const Portal& portal, const Arrival& arrival) {
  const double radius = std::min(player.radius, player.height / 2) * arrival.scale;
  const double height = std::clamp(player.crouchHeight * arrival.scale, 2 * radius, player.height * arrival.scale);
  const glm::dvec2 halfSegment(arrival.up * rotationMatrix(portal.rotation) * (height / 2 - radius));
  const std::vector<glm::dvec2> outline = outlineOf(portal);
  glm::dvec2 centre(0);
  if (portal.outline == Outline::polygon) {
    for (const glm::dvec2& vertex : outline) centre += vertex / static_cast<double>(outline.size());
  }
  double required = 0;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const glm::dvec2 side = outline[(index + 1) % outline.size()] - outline[index];
    if (glm::length(side) < 1e-12) continue;
    const glm::dvec2 outward = glm::normalize(glm::dvec2(side.y, -side.x));
    const double clearance = glm::dot(outline[index] - centre, outward);
    required = std::max(required, (radius + std::abs(glm::dot(halfSegment, outward))) / clearance);
  }
  return required;
}

Arrival afterPassing(const Level& level, const Portal& portal, const Arrival& arrival) {
  const Portal& exit = *exitOf(level, portal);
  return {arrival.scale * warpScale(portal, exit),
          portal.carryGravity ? rotationOf(warpOf(portal, exit)) * arrival.up : upOf(level, exit.space)};
}

bool isUpright(const Portal& portal, const glm::dvec3& up) { return std::abs(glm::dot(frontOf(portal), up)) < 0.3; }

glm::dvec3 sillOf(const Portal& portal, const glm::dvec3& up) {
  const std::vector<glm::dvec3> vertices = openingOf(portal).vertices;
  const auto heightOf = [&](const glm::dvec3& vertex) { return glm::dot(vertex, up); };
  const double lowest = heightOf(std::ranges::min(vertices, {}, heightOf));
  Aabb sill;
  for (const glm::dvec3& vertex : vertices) {
    if (heightOf(vertex) < lowest + portal.size.y * 1e-5) sill.include(vertex);
  }
  return sill.centre();
}

Portal resizedOnSill(Portal portal, double factor, const glm::dvec3& up) {
  const glm::dvec3 sill = sillOf(portal, up);
  portal.size = roundNoise(glm::dvec3(portal.size * factor, 0));
  portal.position = roundNoise(sill + (portal.position - sill) * factor);
  return portal;
}

std::optional<double> floorUnderSill(const Geometry& geometry, const Portal& portal, const glm::dvec3& up) {
  const glm::dvec3 sill = sillOf(portal, up);
  const double height = 2 * glm::dot(portal.position - sill, up);
  // Close enough to the portal to hit the first step of a staircase.
  const Ray down{sill + frontOf(portal) * (0.02 * height), -up};
  const std::vector<SolidInterval> intervals =
      solidIntervalsAlong(geometry, portal.space, down, -0.5 * height, std::numeric_limits<double>::infinity());
  return intervals.empty() ? std::nullopt : std::optional(intervals.front().from);
}

bool isDoorway(const Geometry& geometry, const Portal& portal, const Arrival& arrival) {
  if (!isUpright(portal, arrival.up)) return false;
  const std::optional<double> floor = floorUnderSill(geometry, portal, arrival.up);
  const double toCentre = glm::dot(portal.position - sillOf(portal, arrival.up), arrival.up);
  return floor && *floor > -toCentre && *floor <= geometry.level().settings.player.stepHeight * arrival.scale;
}

}  // namespace limen::checks
