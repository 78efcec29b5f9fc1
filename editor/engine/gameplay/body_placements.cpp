#include "editor/engine/gameplay/body_placements.h"

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/character/character_capsule.h"

namespace limen::gameplay {
namespace {

/// Whether the shapes pass through the portal that leads to this region, rather than only lying beside it.
bool crossesInto(const std::vector<physics::ConvexShape>& shapes, const physics::TravellerTransform& transform,
                 const physics::CollisionRegion& region, const physics::CollisionRegion& parent) {
  const physics::PortalSide& side = *region.side;
  const glm::dmat4 pose = parent.warp * transform.pose();
  const glm::dvec3 localDirection = -side.plane.normal * rotationOf(pose);
  glm::dvec3 deepest(0);
  for (const physics::ConvexShape& shape : shapes) {
    for (const glm::dvec3& vertex : shape.vertices) {
      const glm::dvec3 point = vertex + localDirection * shape.radius;
      if (glm::dot(point, localDirection) > glm::dot(deepest, localDirection)) deepest = point;
    }
  }
  const glm::dvec3 centre = pose[3];
  const glm::dvec3 tip = transformPoint(pose, deepest);
  const double height = side.plane.distanceTo(centre);
  const double depth = -side.plane.distanceTo(tip);
  return depth > kFlushTolerance * scaleOf(pose) &&
         projectsInside(side.opening, glm::mix(centre, tip, height / (height + depth)));
}

}  // namespace

std::vector<BodyPlacement> placementsOf(const Id& id, const std::vector<physics::ConvexShape>& shapes,
                                        const physics::TravellerTransform& transform,
                                        const physics::SweptBounds& bounds) {
  std::vector<BodyPlacement> placements;
  const std::vector<physics::CollisionRegion> regions = physics::regionsOf(transform, bounds);
  std::vector<std::optional<std::size_t>> placementIndices(regions.size());
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const physics::CollisionRegion& region = regions[index];
    BodyPlacement placement{id, region.space->id, region.warp * transform.pose(), {}};
    if (region.side) {
      if (!placementIndices[region.parent] || !crossesInto(shapes, transform, region, regions[region.parent])) continue;
      placements[*placementIndices[region.parent]].clipPlanes.push_back(region.side->plane);
      placement.clipPlanes.push_back(region.side->exitPlane);
    }
    placementIndices[index] = placements.size();
    placements.push_back(std::move(placement));
  }
  return placements;
}

std::vector<BodyPlacement> placementsAt(const physics::RigidBody& body, double alpha) {
  if (body.absent) return {};
  const physics::TravellerTransform transform = physics::interpolate(body.previous, body.transform, alpha);
  return placementsOf(body.object->id, body.shape->shapes, transform, body.sweptBounds(transform));
}

std::vector<physics::ConvexShape> capsuleOf(const PlayerBody& body) {
  const glm::dvec3 half = physics::kLocalUp * (body.height / 2 - body.radius);
  return {physics::roundShapeOf({-half, half}, body.radius)};
}

}  // namespace limen::gameplay
