// Ways that the player cannot take: doors that are too small, and exits with something in front of them.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// Both ends grow alike, so the link scales the player as it did.
Problem tooSmall(const Level& level, const Portal& small, const Arrival& arrival) {
  PlayerSettings standing = level.settings.player;
  standing.crouchHeight = standing.height;
  const double factor = std::ceil(shortfallOf(standing, small, arrival) * 11) / 10;
  std::vector<Portal> ends{resizedOnSill(small, factor, arrival.up)};
  if (const Portal* other = exitOf(level, small); other && other != &small) {
    ends.push_back(resizedOnSill(*other, factor, rotationOf(warpOf(small, *other)) * arrival.up));
  }
  const auto grow = [ends](Level& draft) {
    for (const Portal& end : ends) draft.portals.put(end);
  };
  return warningOf(small, "portal-too-small", "is too small for the player to get through, even crouching",
                   {"Enlarge", grow});
}

/// Only for what is no larger than furniture.
Fix clearing(const Object& blocker, const Portal& exit, double room) {
  const Aabb inPortalFrame = transformed(localBoundsOf(blocker), glm::inverse(poseOf(exit)) * poseOf(blocker));
  if (blocker.shape == Shape::room || inPortalFrame.size().z > 2 * exit.size.y) return {};
  const glm::dvec3 position = tidy(blocker.position + frontOf(exit) * (room - inPortalFrame.low.z));
  return {"Move " + inQuotes(blocker.id) + " Away", [id = blocker.id, position](Level& level) {
            Object moved = *level.objects.find(id);
            moved.position = position;
            level.objects.put(moved);
          }};
}

}  // namespace

const Object* blockerOf(const Geometry& geometry, const Portal& exit, const Arrival& arrival) {
  const PlayerSettings& player = geometry.level().settings.player;
  const double radius = player.radius * arrival.scale;
  const glm::dmat3 axes = rotationMatrix(exit.rotation);
  const glm::dvec3 halfCore = (arrival.up - axes[2] * glm::dot(arrival.up, axes[2])) *
                              std::max(0.0, player.crouchHeight * arrival.scale / 2 - radius);
  const Polygon opening = openingOf(exit);
  const auto obstacleAt = [&](const glm::dvec3& centre) -> const Object* {
    for (const double along : {0.0, 1.0, -1.0}) {
      for (const glm::dvec3& side : {glm::dvec3(0), axes[0], -axes[0], axes[1], -axes[1]}) {
        const Ray out{centre + halfCore * along + side * (0.85 * radius), axes[2]};
        const std::vector<SolidInterval> spans =
            spansAlong(geometry, exit.space, out, 3 * kFlushTolerance, 1.9 * radius);
        if (!spans.empty()) return spans.front().last;
      }
    }
    return nullptr;
  };
  const Object* blocker = obstacleAt(exit.position);
  const glm::dvec2 slack = glm::max(exit.size / 2.0 - radius - glm::abs(glm::dvec2(halfCore * axes)), 0.0);
  for (int cell = 0; blocker && cell < 7 * 7; ++cell) {
    const glm::dvec3 centre =
        exit.position + axes * glm::dvec3((glm::dvec2(cell % 7, cell / 7) / 3.0 - 1.0) * slack, 0);
    const bool fits =
        covers(opening, centre + halfCore, -0.9 * radius) && covers(opening, centre - halfCore, -0.9 * radius);
    if (fits && !obstacleAt(centre)) return nullptr;
  }
  return blocker;
}

void checkExits(const Reachability& traffic, Problems& problems) {
  const Level& level = traffic.level();
  const std::set<Id> changeable = changeableObjectsOf(level);
  const PlayerSettings& player = level.settings.player;
  // A portal that is badly seated has been told of, and so has a pair at either end.
  std::set<Id> told;
  for (const Problem& problem : problems) {
    if (problem.code == "portal-sunk" || problem.code == "portal-faces-wall") told.insert(problem.id);
  }
  for (const Portal* entry : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *entry);
    if (!exit || !entry->passable || told.contains(exit->id)) continue;
    const std::vector<Arrival> entrants = traffic.entrantsOf(*entry);
    if (entrants.empty()) {
      const Arrival least = std::ranges::min(traffic.arrivalsIn(entry->space), {}, &Arrival::scale);
      if (told.contains(entry->id) || !isDoorway(traffic.geometry(), *entry, least)) continue;
      problems.push_back(tooSmall(level, *entry, least));
      told.insert({entry->id, exit->id});
      continue;
    }
    Arrival out = afterPassing(level, *entry, entrants.front());
    out.up = rotationOf(warpOf(*entry, *exit)) * entrants.front().up;
    if (const double shortfall = shortfallOf(player, *exit, out); shortfall > 1) {
      Portal widened = *exit;
      widened.size.x = tidy(entry->size.x * warpScale(*entry, *exit));
      problems.push_back(warningOf(*exit, "portal-too-small",
                                   "is too small for a player who comes in at " + inQuotes(entry->id),
                                   shortfallOf(player, widened, out) <= 1 ? becomingPortal("Widen", widened) : Fix()));
    } else if (const Object* blocker = blockerOf(traffic.geometry(), *exit, out);
               blocker && !isGlass(level, *blocker) && !changeable.contains(blocker->id)) {
      problems.push_back(warningOf(*exit, "exit-blocked", "is blocked by " + inQuotes(blocker->id),
                                   clearing(*blocker, *exit, 4 * player.radius * out.scale)));
    } else {
      continue;
    }
    told.insert(exit->id);
  }
}

}  // namespace limen::checks
