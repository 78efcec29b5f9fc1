// Objects and portals that move as they are told to. Travellers feel their velocity, and cannot change it.
#pragma once

#include "editor/engine/geometry/solid.h"
#include "editor/engine/physics/moving_transform.h"

namespace limen::physics {

struct CollisionSpace;

struct KinematicBody {
  std::size_t index = 0;  ///< in the collision world
  const CollisionSpace* space = nullptr;
  Aabb restBounds;     ///< of its objects and portals, where the level has them
  glm::dmat4 pose{1};  ///< from there
  /// Its change of pose in the tick that is being solved or, once it has moved, in the last one. Empty at rest.
  std::optional<glm::dmat4> motion;

  /// Between the last two ticks.
  glm::dmat4 poseAt(double alpha) const;
  /// The furthest that `motion` takes a point of a box.
  double maxStepIn(const Aabb& box) const;
  /// Its bounds now and after `motion`.
  Aabb sweptBounds() const;
};

/// How a surface moves for a traveller, in the traveller's space. Through a moving portal, even a static one moves.
struct SurfaceMotion {
  MovingTransform transform;            ///< the identity now
  const KinematicBody* body = nullptr;  ///< null for a static surface
};

/// A point at which a surface that cannot be pushed bears on a traveller.
struct SurfaceContact {
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  glm::dmat4 motion{1};  ///< of the surface, in one tick
  const KinematicBody* body = nullptr;
};

/// The kinematic bodies that may be crushing a traveller, the likeliest first.
using Crush = std::vector<const KinematicBody*>;

/// The bodies of the two contacts that close on each other most directly. Nothing if no two do.
std::optional<Crush> findClosingPair(const std::vector<SurfaceContact>& contacts);

}  // namespace limen::physics
