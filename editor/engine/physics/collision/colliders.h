// The shapes in a traveller's regions, clipped to them and warped into its space.
#pragma once

#include <forward_list>

#include "editor/engine/physics/collision/collision_regions.h"

namespace limen::physics {

struct Collider {
  const ConvexShape* shape = nullptr;
  const SurfaceMotion* motion = nullptr;  ///< null if it stands still for the traveller

  /// How far a point of it goes in this tick.
  glm::dvec3 stepAt(const glm::dvec3& point) const;
};

/// The static and kinematic shapes, portal rims and closed portals. Rigid bodies are in the broad phase.
class Colliders {
 public:
  Colliders(const CollisionWorld& collisionWorld, const std::vector<CollisionRegion>& regions);
  Colliders(const Colliders&) = delete;
  Colliders& operator=(const Colliders&) = delete;

  auto begin() const { return colliders_.begin(); }
  auto end() const { return colliders_.end(); }
  const std::vector<Collider>& all() const { return colliders_; }

 private:
  /// The shape must already be at its cell's offset.
  void add(const WorldShape& source, const CollisionRegion& region, const PortalSide* owner);
  const SurfaceMotion* motionOf(const WorldShape& source, const CollisionRegion& region);

  std::vector<Collider> colliders_;
  std::forward_list<ConvexShape> ownedShapes_;
  std::map<std::tuple<const KinematicBody*, const CollisionRegion*, std::array<double, 3>>, SurfaceMotion> motions_;
};

/// What is left of a shape in a region, in the region's space. Nothing if that is all of it. `owner` is the portal side
/// that the shape belongs to, if any.
std::optional<std::vector<ConvexShape>> clipToRegion(const ConvexShape& shape, const CollisionRegion& region,
                                                     const PortalSide* owner = nullptr);

}  // namespace limen::physics
