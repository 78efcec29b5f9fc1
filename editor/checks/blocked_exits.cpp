// Checks for portals that are too small for the player, and for exits with an object in front of them.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// Enlarges both ends alike, so that the link keeps its scale.
Fix enlargeFix(const Level& level, const Portal& small, const Arrival& arrival) {
  PlayerSettings standing = level.settings.player;
  standing.crouchHeight = standing.height;
  const double factor = std::ceil(requiredScaleOf(standing, small, arrival) * 11) / 10;
  std::vector<Portal> ends{resizedOnSill(small, factor, arrival.up)};
  if (const Portal* other = exitOf(level, small); other && other != &small) {
    ends.push_back(resizedOnSill(*other, factor, rotationOf(warpOf(small, *other)) * arrival.up));
  }
  return {"Enlarge", [ends](Level& draft) {
            for (const Portal& end : ends) draft.portals.put(end);
          }};
}

/// There is no fix for rooms, or for objects much larger than the portal.
Fix moveAwayFix(const Object& blocker, const Portal& exit, double clearance) {
  const Aabb inPortalFrame = transformed(localBoundsOf(blocker), glm::inverse(poseOf(exit)) * poseOf(blocker));
  if (blocker.isRoom() || inPortalFrame.size().z > 2 * exit.size.y) return {};
  Object moved = blocker;
  moved.position = roundNoise(blocker.position + frontOf(exit) * (clearance - inPortalFrame.min.z));
  return {"Move " + inQuotes(blocker.id) + " Away", [moved](Level& level) { level.objects.put(moved); }};
}

}  // namespace

const Object* blockerOf(const Geometry& geometry, const Portal& exit, const Arrival& arrival) {
  const PlayerSettings& player = geometry.level().settings.player;
  const double radius = player.radius * arrival.scale;
  const glm::dmat3 axes = rotationMatrix(exit.rotation);
  const glm::dvec3 halfSegment = (arrival.up - axes[2] * glm::dot(arrival.up, axes[2])) *
                                 std::max(0.0, player.crouchHeight * arrival.scale / 2 - radius);
  const Polygon opening = openingOf(exit);
  const auto obstacleAt = [&](const glm::dvec3& centre) -> const Object* {
    for (const double along : {0.0, 1.0, -1.0}) {
      for (const glm::dvec3& side : {glm::dvec3(0), axes[0], -axes[0], axes[1], -axes[1]}) {
        const Ray out{centre + halfSegment * along + side * (0.85 * radius), axes[2]};
        const auto intervals = solidIntervalsAlong(geometry, exit.space, out, 3 * kFlushTolerance, 1.9 * radius);
        if (!intervals.empty()) return intervals.front().last;
      }
    }
    return nullptr;
  };
  const Object* blocker = obstacleAt(exit.position);
  const glm::dvec2 range = glm::max(exit.size / 2.0 - radius - glm::abs(glm::dvec2(halfSegment * axes)), 0.0);
  for (int cell = 0; blocker && cell < 7 * 7; ++cell) {
    const glm::dvec3 centre =
        exit.position + axes * glm::dvec3((glm::dvec2(cell % 7, cell / 7) / 3.0 - 1.0) * range, 0);
    const bool fits = projectsInside(opening, centre + halfSegment, -0.9 * radius) &&
                      projectsInside(opening, centre - halfSegment, -0.9 * radius);
    if (fits && !obstacleAt(centre)) return nullptr;
  }
  return blocker;
}

void checkExits(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  const std::set<Id> changeable = changeableObjectsOf(level);
  const PlayerSettings& player = level.settings.player;
  // Skip portals that already have a mounting problem, and report each pair only once.
  std::set<Id> reported;
  for (const Problem& problem : problems) {
    if (problem.code == "portal-sunk" || problem.code == "portal-faces-wall") reported.insert(problem.id);
  }
  for (const Portal* entrance : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *entrance);
    if (!exit || !entrance->passable || reported.contains(exit->id)) continue;
    const std::vector<Arrival> arrivals = reachability.arrivalsAt(*entrance);
    if (arrivals.empty()) {
      const Arrival smallest = std::ranges::min(reachability.arrivalsIn(entrance->space), {}, &Arrival::scale);
      if (reported.contains(entrance->id) || !isDoorway(reachability.geometry(), *entrance, smallest)) continue;
      addWarning(problems, *entrance, "portal-too-small", "is too small for the player to get through, even crouching",
                 enlargeFix(level, *entrance, smallest));
      reported.insert({entrance->id, exit->id});
      continue;
    }
    Arrival out = afterPassing(level, *entrance, arrivals.front());
    out.up = rotationOf(warpOf(*entrance, *exit)) * arrivals.front().up;
    if (requiredScaleOf(player, *exit, out) > 1) {
      Portal widened = *exit;
      widened.size.x = roundNoise(entrance->size.x * warpScale(*entrance, *exit));
      addWarning(problems, *exit, "portal-too-small",
                 "is too small for a player who comes in at " + inQuotes(entrance->id),
                 requiredScaleOf(player, widened, out) <= 1 ? portalFix("Widen", widened) : Fix());
      reported.insert(exit->id);
    } else if (const Object* blocker = blockerOf(reachability.geometry(), *exit, out);
               blocker && !isGlass(level, *blocker) && !changeable.contains(blocker->id)) {
      addWarning(problems, *exit, "exit-blocked", "is blocked by " + inQuotes(blocker->id),
                 moveAwayFix(*blocker, *exit, 4 * player.radius * out.scale));
      reported.insert(exit->id);
    }
  }
}

}  // namespace limen::checks
