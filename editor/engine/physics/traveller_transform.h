// A traveller's space, pose and portal state, and how its centre moves through portals.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <optional>

#include "editor/engine/physics/collision/collision_world.h"

namespace limen::physics {

struct TravellerTransform {
  const CollisionSpace* space = nullptr;
  glm::dvec3 centre{0};
  glm::dquat rotation{1, 0, 0, 0};
  double scale = 1;
  int crossings = 0;
  glm::dmat4 tickWarp{1};                       ///< product of this tick's warps and cell shifts
  std::vector<const PortalSide*> crossedSides;  ///< in this tick
  /// Each move back into the home cell in this tick, with the number of sides that were crossed before it.
  std::vector<std::pair<std::size_t, glm::dvec3>> cellShifts;
  /// What the motion of those portals adds to a velocity and an angular velocity, once they are warped.
  glm::dvec3 portalVelocity{0};
  glm::dvec3 portalAngularVelocity{0};

  std::optional<glm::dvec3> carriedGravity;  ///< at scale 1; set by a `carry_gravity` portal, or by walking on a wall
  bool keepsGravity = false;                 ///< its carried gravity lasts through every portal
  std::vector<double> earlierScales;         ///< so that a round trip restores one exactly
  /// Original sides that it entered from behind. It does not collide with them until it is clear of them.
  std::vector<const PortalSide*> ignoredSides;
  /// Replaces the portal that it is still coming out of, if that portal leads elsewhere.
  const PortalSide* returnSide = nullptr;
  const PortalSide* lastSide = nullptr;  ///< the last one it entered
  const Portal* solidPortal = nullptr;   ///< temporarily closed to it, so it can stand there
  /// Holds the portals that follow it. It ignores those, and every other portal is closed to it.
  const KinematicBody* ownPortals = nullptr;
  bool wraps = true;  ///< whether its centre is kept in the home cell; a hinged body stays with its hinge

  glm::dvec3 gravity() const;
  glm::dmat4 pose() const;  ///< from its local frame to space coordinates
  /// Whether it could cross the side after earlier portals had scaled it by `factor`.
  bool canPass(const PortalSide& side, double factor = 1) const {
    return side.portal != solidPortal && !ownPortals && side.isOpenFor(scale * factor);
  }
  /// Call it when the crossed sides have moved.
  void recomputeTickWarp();
  /// The nearest copies of the sides of its space, without `ignoredSides` and with `returnSide`.
  std::vector<const PortalSide*> activeSides() const;
  /// Drops the ignored sides and the return side once it is clear of them.
  void pruneSides(const SweptBounds& bounds);
};

/// Convert a vector between space coordinates and the traveller's local frame and scale.
inline glm::dvec3 toLocal(const TravellerTransform& transform, const glm::dvec3& vector) {
  return glm::conjugate(transform.rotation) * vector / transform.scale;
}
inline glm::dvec3 fromLocal(const TravellerTransform& transform, const glm::dvec3& vector) {
  return transform.rotation * vector * transform.scale;
}

/// The velocity after a tick of falling. Gravity adds no speed beyond 60 m/s in the traveller's own scale.
glm::dvec3 withGravity(const glm::dvec3& velocity, const TravellerTransform& transform);

struct MoveResult {
  glm::dmat4 warp{1};
  /// Add to the warped velocity: corrects for the part of the tick spent under another gravity.
  glm::dvec3 deltaVelocity{0};
  /// If a closed portal stopped the centre: that portal's normal, and the fraction of the step completed.
  std::optional<glm::dvec3> blockedNormal;
  double fraction = 1;
};

struct MoveOptions {
  bool inFlight = false;  ///< the step is a whole tick of free motion
  /// The step takes the same time as the portals' last motion, so one that has swept over the centre takes it in.
  bool withPortalMotion = false;
};

/// Moves the centre into the home cell, and returns by how much.
glm::dvec3 wrapCentre(TravellerTransform& transform);

/// Moves the centre through every portal on its way, and then into the home cell.
MoveResult moveCentre(TravellerTransform& transform, glm::dvec3 step, MoveOptions options = {});

/// The end of a straight line from the traveller's centre, followed through portals.
struct WarpedPoint {
  const CollisionSpace* space = nullptr;
  glm::dvec3 point{0};
  glm::dmat4 warp{1};
};
WarpedPoint traceToPoint(const TravellerTransform& transform, const glm::dvec3& point);

/// Moving portals must be at the same `alpha`: see CollisionWorld::interpolateSides().
TravellerTransform interpolate(const TravellerTransform& before, const TravellerTransform& after, double alpha);

}  // namespace limen::physics
