// Picking up, carrying and throwing. A held body stays dynamic: its velocity is steered, and it is never teleported.
#pragma once

#include "editor/engine/gameplay/player.h"
#include "editor/engine/physics/dynamics/rigid_body.h"

namespace limen::gameplay {

inline constexpr double kUseRange = 1.4;  ///< for bodies and buttons, in player heights

struct AimedBody {
  physics::RigidBody* body = nullptr;
  physics::SweepHit hit;
  bool isTooHeavy = false;
};

class GrabController {
 public:
  GrabController(const physics::CollisionWorld& collisionWorld, const physics::BroadPhase& broadPhase,
                 const Player& player);

  const physics::RigidBody* held() const { return held_; }

  /// Nothing unless it is within reach and free to be carried, whatever its mass.
  std::optional<AimedBody> aimedBody() const;
  /// Picks up the body that the player aims at, unless it is too heavy.
  void pickUp();
  /// Clamps the body's speed, so that dropping it during a fast mouse turn cannot launch it harder than a throw.
  void drop();
  void throwHeld();

  /// Call steerHeld() after the player's own move, and trackHeld() once everything else has moved.
  void steerHeld();
  void trackHeld();

 private:
  /// The first hit on a ray from the eye. Its `toBody` and `point` are relative to the player's local frame.
  std::optional<physics::SweepHit> castFromEye(const glm::dvec3& ray) const;
  glm::dvec3 holdPosition() const;  ///< in the player's local frame
  glm::dquat heading() const;       ///< the hold's yaw, in the body's space
  /// The hit of a ray from the eye on the held body; nothing if it is hidden.
  std::optional<physics::SweepHit> lookAtHeld() const;
  glm::dvec3 playerVelocityInBodySpace() const;
  /// From the player's local frame to the body's space.
  glm::dmat4 localToBodySpace() const { return toBodySpace_.now * player_.traveller().transform.pose(); }

  const physics::CollisionWorld& collisionWorld_;
  const Player& player_;
  const PlayerSettings& settings_;
  physics::CharacterCapsule aimProbe_;

  physics::RigidBody* held_ = nullptr;
  glm::dmat4 playerWarp_{1};              // the player's in this tick, as far as toBodySpace_ includes it
  physics::MovingTransform toBodySpace_;  // from the player's space to the body's, through the portals between them
  glm::dvec3 grabPoint_{0};               // in the body's local frame
  glm::dquat grabRotation_{1, 0, 0, 0};
  double yaw_ = 0;        // follows the player's at a limited rate, so that the body orbits the player
  glm::dvec3 target_{0};  // of the last tick, in the body's space
  double secondsOutOfReach_ = 0;
  glm::dvec3 unblockedVelocity_{0};  // the body's velocity after this tick if it hits nothing
  bool isBlocked_ = false;
};

}  // namespace limen::gameplay
