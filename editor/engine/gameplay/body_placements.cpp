#include "editor/engine/gameplay/body_placements.h"

#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// Whether the shape really passes through the gate that leads to this window, and does not only lie beside it.
bool passesInto(const std::vector<physics::ConvexShape>& shape, const physics::TravellerTransform& where,
                const physics::CollisionRegion& window, const physics::CollisionRegion& parent) {
  const physics::PortalSide& gate = *window.gate;
  const glm::dmat4 pose = parent.warp * where.pose();
  const glm::dvec3 through = -gate.plane.normal * rotationOf(pose);
  glm::dvec3 deepest(0);
  for (const physics::ConvexShape& hull : shape) {
    for (const glm::dvec3& corner : hull.corners) {
      const glm::dvec3 point = corner + through * hull.radius;
      if (glm::dot(point, through) > glm::dot(deepest, through)) deepest = point;
    }
  }
  const glm::dvec3 centre = pose[3];
  const glm::dvec3 tip = transformPoint(pose, deepest);
  const double height = gate.plane.distanceTo(centre);
  const double depth = -gate.plane.distanceTo(tip);
  return depth > kFlushTolerance * scaleOf(pose) &&
         covers(gate.opening, glm::mix(centre, tip, height / (height + depth)));
}

}  // namespace

std::vector<BodyPlacement> placementsOf(const Id& id, const std::vector<physics::ConvexShape>& shape,
                                        const physics::TravellerTransform& where, const physics::SweptBounds& reach) {
  std::vector<BodyPlacement> placements;
  const std::vector<physics::CollisionRegion> windows = physics::regionsOf(where, reach);
  std::vector<std::optional<std::size_t>> placed(windows.size());
  for (std::size_t index = 0; index < windows.size(); ++index) {
    const physics::CollisionRegion& window = windows[index];
    BodyPlacement placement{id, window.site->space->id, window.warp * where.pose(), {}};
    if (window.gate) {
      if (!placed[window.parent] || !passesInto(shape, where, window, windows[window.parent])) continue;
      placements[*placed[window.parent]].slices.push_back(window.gate->plane);
      placement.slices.push_back(window.gate->exit);
    }
    placed[index] = placements.size();
    placements.push_back(std::move(placement));
  }
  return placements;
}

}  // namespace limen::gameplay
