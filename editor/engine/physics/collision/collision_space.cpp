#include "editor/engine/physics/collision/collision_space.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {

GravityVolume::GravityVolume(const Volume& volume)
    : toLocal(glm::inverse(poseOf(volume))),
      size(volume.size),
      bounds(transformed(Aabb{-size / 2.0, size / 2.0}, poseOf(volume))),
      gravity(rotationMatrix(volume.rotation) * volume.gravity.value_or(glm::dvec3(0))) {}

std::vector<const PortalSide*> CollisionSpace::sidesNear(const glm::dvec3& point) const {
  std::vector<const PortalSide*> near = sides;
  if (!lattice.isPeriodic()) return near;
  for (const PortalSide*& side : near) side = side->copyNear(lattice, point);
  return near;
}

const GravityVolume* CollisionSpace::gravityVolumeAt(const glm::dvec3& point) const {
  const GravityVolume* smallest = nullptr;
  const auto capacityOf = [](const GravityVolume& volume) { return volume.size.x * volume.size.y * volume.size.z; };
  for (const GravityVolume& volume : gravityVolumes) {
    if (smallest && capacityOf(volume) >= capacityOf(*smallest)) continue;
    lattice.forEachOverlap(volume.bounds, {point, point}, [&](const glm::dvec3& offset) {
      if (Aabb{-volume.size / 2.0, volume.size / 2.0}.contains(transformPoint(volume.toLocal, point - offset)))
        smallest = &volume;
    });
  }
  return smallest;
}

}  // namespace limen::physics
