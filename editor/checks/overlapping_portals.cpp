// Checks for portals that overlap or intersect.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// A thin prism, inset from the outline so that portals that only touch do not intersect.
Solid slabOf(const Portal& portal) {
  std::vector<glm::dvec2> outline = outlineOf(portal);
  for (glm::dvec2& vertex : outline) vertex *= glm::max(1.0 - 6 * kFlushTolerance / portal.size, 0.5);
  return transformed(prism(outline, -1.5 * kFlushTolerance, 1.5 * kFlushTolerance), poseOf(portal));
}

bool overlap(const Portal& one, const Portal& other) {
  if (2 * glm::distance(one.position, other.position) > glm::length(one.size) + glm::length(other.size)) return false;
  // One-sided portals may stand back to back.
  if (glm::dot(frontOf(one), frontOf(other)) < -0.9999 && !one.twoSided && !other.twoSided) return false;
  Polygon common = openingOf(other);
  for (const Polygon& side : slabOf(one).faces) common = clipped(common, side.plane);
  // Clipping by the other's slab discards the case where its edge only touches the face of the first.
  for (const Polygon& side : slabOf(other).faces) common = clipped(common, side.plane);
  return !common.vertices.empty();
}

/// Moves the portal sideways by the shorter distance, unless that leaves its wall or hits something.
Portal movedClear(const Geometry& geometry, Portal portal, const Portal& other) {
  const glm::dvec3 right = rotationMatrix(portal.rotation)[0];
  Aabb occupied;
  for (const glm::dvec3& vertex : openingOf(other).vertices)
    occupied.include(glm::dvec3(glm::dot(vertex - portal.position, right)));
  const double margin = portal.size.x / 2 + portal.frame + other.frame + 0.05 * portal.size.y;
  const auto isSolid = [&](double offset, double side) {
    const Ray ray{portal.position + right * offset, frontOf(portal) * side};
    return !solidIntervalsAlong(geometry, portal.space, ray, 3 * kFlushTolerance, 6 * kFlushTolerance).empty();
  };
  const auto solidsAt = [&](double offset) { return std::pair(isSolid(offset, 1), isSolid(offset, -1)); };
  const auto isValid = [&](double step) {
    return solidsAt(step) == solidsAt(0) && solidsAt(step + std::copysign(portal.size.x / 2, step)) == solidsAt(0);
  };
  std::array steps{occupied.max.x + margin, occupied.min.x - margin};
  if (occupied.centre().x > 0) std::swap(steps[0], steps[1]);
  portal.position = roundNoise(portal.position + right * steps[!isValid(steps[0]) && isValid(steps[1]) ? 1 : 0]);
  return portal;
}

}  // namespace

void checkOverlaps(const Reachability& reachability, Problems& problems) {
  reachability.level().spaces.forEach([&](const Space& space) {
    const std::vector<const Portal*> portals = reachability.geometry().portalsOf(space.id);
    for (auto later = portals.begin(); later != portals.end(); ++later) {
      const auto earlier = std::find_if(portals.begin(), later, [&](auto* one) { return overlap(*one, **later); });
      if (earlier == later) continue;
      addWarning(problems, **later, "portals-overlap", "overlaps " + inQuotes((*earlier)->id),
                 portalFix("Move Aside", movedClear(reachability.geometry(), **later, **earlier)));
    }
  });
}

}  // namespace limen::checks
