// The player: input, movement and camera.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/character/floor_portal_climb_out.h"
#include "editor/engine/physics/character/platform_motion.h"

namespace limen::gameplay {

/// In the capsule's local frame, which portals and gravity rotate. Angles are in degrees.
struct LookState {
  glm::dvec3 eye{0};
  double yaw = 0;
  double pitch = 0;

  glm::dvec3 direction() const;
};

class Player {
 public:
  Player(const physics::CollisionWorld& collisionWorld, physics::BroadPhase& broadPhase, const Spawn& spawn,
         const SpawnState& spawnState);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Resets everything except the input and the crossing count.
  void teleport(const Spawn& spawn, const SpawnState& spawnState);

  void walk(const glm::dvec2& direction);
  void run(bool runs) { runs_ = runs; }
  void crouch(bool crouches) { crouches_ = crouches; }
  void jump() { wantsJump_ = true; }
  void addYaw(double degrees) { yaw_ = std::remainder(yaw_ + degrees, 360); }
  void addPitch(double degrees) { pitch_ = std::clamp(pitch_ + degrees, -90.0, 90.0); }
  /// Gravity keeps its strength. `down` is in the local frame.
  void turnGravity(const glm::dvec3& down);

  /// Moves the player by its own velocity.
  void tick();
  // The rest of a tick: see PlatformMotion.
  physics::CharacterProxy& prepareProxy(const physics::Traveller* heldBody);
  std::optional<physics::Crush> planPlatformMotion() { return platform_.plan(); }
  void applyPlatformMotion();

  /// Whether the player is clear of static geometry, or would be after a short depenetration.
  bool hasRoom() const;

  const physics::Traveller& traveller() const { return traveller_; }
  const physics::CharacterCapsule& capsule() const { return capsule_; }
  glm::dvec3 gravityUp() const;  ///< in the local frame
  PlayerState state() const;
  // `alpha` is the interpolation fraction between the last two ticks.
  double height(double alpha) const { return glm::mix(previousHeight_, capsule_.height(), alpha); }
  LookState lookState(double alpha = 1) const;
  PlayerEye eye(double alpha) const;

 private:
  void setOrientation(const Spawn& spawn, const SpawnState& spawnState);
  std::optional<glm::dvec3> groundUp() const;  ///< in the space; nothing in the air
  void finishMove(const glm::dvec3& up, int crossingsBefore, const glm::dvec3& ownVelocity);
  void alignWithGravity();
  void updateCrouch();
  double targetSpeed() const;
  void applyInput(physics::MoveState& state, const physics::CharacterController& controller, const glm::dvec3& up);
  void updateBroadPhase();

  const physics::CollisionWorld& collisionWorld_;
  physics::BroadPhase& broadPhase_;
  const PlayerSettings& settings_;
  physics::Traveller traveller_;
  physics::CharacterCapsule capsule_;
  physics::FloorPortalClimbOut floorAssist_;
  physics::PlatformMotion platform_;

  glm::dvec2 moveInput_{0};
  bool runs_ = false;
  bool crouches_ = false;
  bool wantsJump_ = false;
  double yaw_ = 0;
  double pitch_ = 0;

  std::optional<double> groundOffset_;  // nothing while airborne; see MoveState
  bool isWedged_ = false;               // held up between slopes too steep to stand on
  double alignSpeed_ = 0;
  double previousHeight_ = 0;
  /// The eye's vertical offset, which smooths steps: one tick ago, and now.
  glm::dvec2 eyeLag_{0};
};

}  // namespace limen::gameplay
