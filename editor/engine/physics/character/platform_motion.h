// Moves the player with what it stands on, and out of the way of kinematic and rigid bodies.
//
// The character controller moves the player through a world that stands still, by its own velocity. This adds the rest,
// in the part of the tick in which everything else moves.
#pragma once

#include "editor/engine/physics/character/character_capsule.h"
#include "editor/engine/physics/dynamics/rigid_body.h"

namespace limen::physics {

/// Vectors are in space coordinates. `groundUp` is the up direction while the player is on the ground.
class PlatformMotion {
 public:
  PlatformMotion(const CollisionWorld& collisionWorld, const BroadPhase& broadPhase, const CharacterCapsule& capsule,
                 Traveller& player, double mass);

  /// The part of the player's velocity that is not its own. It is kept in the air.
  glm::dvec3 velocity() const { return groundVelocity_ + slip_; }
  void reset();

  /// Call after the controller has moved the player. Returns what to add to the player's own velocity, so that stepping
  /// onto other ground keeps its momentum. `fallVelocity` is its own velocity before a landing.
  glm::dvec3 afterOwnMove(const std::optional<glm::dvec3>& groundUp, const glm::dvec3& fallVelocity);
  /// The same for a landing that apply() reported.
  glm::dvec3 adoptGround(const std::optional<glm::dvec3>& groundUp);

  /// Call before the bodies are solved.
  CharacterProxy& prepareProxy(const std::optional<glm::dvec3>& groundUp, const Traveller* heldBody);
  /// Call after they are solved. It moves nothing, so it can be called again after a kinematic body has stalled.
  std::optional<Crush> plan();

  struct Result {
    bool isLaunched = false;  ///< what it stood on has thrown it into the air
    bool mayHaveLanded = false;
  };
  /// Call after the kinematic bodies have moved. It updates the player's transform and velocity.
  Result apply(const glm::dvec3& up);

 private:
  struct Ground {
    glm::dvec3 point{0};
    MovingTransform motion;  ///< of its surface; for a body, from the body's space to the player's
    const RigidBody* body = nullptr;

    MovingTransform motionAt(const glm::dvec3& velocity, const glm::dvec3& angularVelocity) const;
  };
  /// Says that the step along `normal` must be at least `minStep`.
  struct StepLimit {
    SurfaceContact contact;
    double minStep = 0;
    double push = 0;  ///< how far it has moved the step
  };
  struct Plan {
    glm::dvec3 groundVelocity{0};
    glm::dvec3 slip{0};
    double turnRate = 0;
    bool isLaunched = false;
    glm::dvec3 lead{0};
    glm::dvec3 step{0};
    std::vector<StepLimit> limits;
  };

  std::optional<Ground> findGround(const glm::dvec3& up) const;
  void planVelocity();
  /// Sets the plan's step and limits. Returns the regions that it searched.
  std::vector<CollisionRegion> planStep(double margin);
  void followPortals(const glm::dmat4& warp, const glm::dvec3& velocity, const glm::dvec3& angularVelocity);

  const CollisionWorld& collisionWorld_;
  const BroadPhase& broadPhase_;
  const CharacterCapsule& capsule_;
  Traveller& player_;
  double mass_;

  glm::dvec3 groundVelocity_{0};
  glm::dvec3 slip_{0};   // over the ground, from a body's push
  glm::dvec3 lead_{0};   // the velocity that the player would have over its ground, if it did not stick to it
  double turnRate_ = 0;  // about the up direction, in radians a second
  double landingSpeed_ = 0;
  std::optional<Ground> ground_;
  CharacterProxy proxy_;
  Plan plan_;
};

}  // namespace limen::physics
