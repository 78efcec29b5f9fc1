// Portals that lie on one another, or cut through one another.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// A slab behind its rim, so that two that only touch have nothing in common.
Solid slabOf(const Portal& portal) {
  std::vector<glm::dvec2> outline = outlineOf(portal);
  for (glm::dvec2& corner : outline) corner *= glm::max(1.0 - 6 * kFlushTolerance / portal.size, 0.5);
  return transformed(prism(outline, -1.5 * kFlushTolerance, 1.5 * kFlushTolerance), poseOf(portal));
}

bool overlap(const Portal& one, const Portal& other) {
  if (2 * glm::distance(one.position, other.position) > glm::length(one.size) + glm::length(other.size)) return false;
  // Back to back, each has a side to itself.
  if (glm::dot(frontOf(one), frontOf(other)) < -0.9999 && !one.twoSided && !other.twoSided) return false;
  Polygon common = openingOf(other);
  for (const Polygon& side : slabOf(one).faces) common = clipped(common, side.plane);
  // Where the edge of one only stands on the face of the other, all that they share is at that edge.
  for (const Polygon& side : slabOf(other).faces) common = clipped(common, side.plane);
  return !common.corners.empty();
}

/// Sideways: the shorter way, unless that leaves its wall or runs into something.
Portal movedClear(const Geometry& geometry, Portal portal, const Portal& other) {
  const glm::dvec3 right = rotationMatrix(portal.rotation)[0];
  Aabb taken;
  for (const glm::dvec3& corner : openingOf(other).corners)
    taken.include(glm::dvec3(glm::dot(corner - portal.position, right)));
  const double margin = portal.size.x / 2 + portal.frame + other.frame + 0.05 * portal.size.y;
  const auto groundAt = [&](double aside) {
    const auto isSolid = [&](double side) {
      return !spansAlong(geometry, portal.space, {portal.position + right * aside, frontOf(portal) * side},
                         3 * kFlushTolerance, 6 * kFlushTolerance)
                  .empty();
    };
    return std::pair(isSolid(1), isSolid(-1));
  };
  const auto suits = [&](double step) {
    return groundAt(step) == groundAt(0) && groundAt(step + std::copysign(portal.size.x / 2, step)) == groundAt(0);
  };
  std::array steps{taken.high.x + margin, taken.low.x - margin};
  if (taken.centre().x > 0) std::swap(steps[0], steps[1]);
  portal.position = tidy(portal.position + right * steps[!suits(steps[0]) && suits(steps[1]) ? 1 : 0]);
  return portal;
}

}  // namespace

void checkOverlaps(const Reachability& traffic, Problems& problems) {
  traffic.level().spaces.forEach([&](const Space& space) {
    const std::vector<const Portal*> portals = traffic.geometry().portalsOf(space.id);
    for (auto later = portals.begin(); later != portals.end(); ++later) {
      const auto earlier =
          std::find_if(portals.begin(), later, [&](const Portal* one) { return overlap(*one, **later); });
      if (earlier == later) continue;
      problems.push_back(warningOf(**later, "portals-overlap", "overlaps " + inQuotes((*earlier)->id),
                                   becomingPortal("Move Aside", movedClear(traffic.geometry(), **later, **earlier))));
    }
  });
}

}  // namespace limen::checks
