// The player: what its controls do, and where it looks from.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/physics/floor_portal_assist.h"

namespace limen::gameplay {

/// The most with which the player pushes, by hand or with what it holds. It counts in the player's own scale.
inline constexpr double kPushNewtons = 600;

/// In the capsule's frame, which is what portals and gravity turn. Angles are in degrees.
struct LookState {
  glm::dvec3 eye{0};
  double yaw = 0;
  double pitch = 0;

  glm::dvec3 direction() const;
};

class Player {
 public:
  Player(const physics::CollisionWorld& stage, physics::BroadPhase& crowd, const Spawn& spawn,
         const SpawnState& stance);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Starts afresh there, keeping only its controls and its count of crossings.
  void place(const Spawn& spawn, const SpawnState& stance);

  void walk(const glm::dvec2& direction);
  void run(bool runs) { runs_ = runs; }
  void crouch(bool crouches) { crouches_ = crouches; }
  void jump() { wantsJump_ = true; }
  void turn(double degrees) { yaw_ = std::remainder(yaw_ + degrees, 360); }
  void look(double degrees) { pitch_ = std::clamp(pitch_ + degrees, -90.0, 90.0); }

  void tick();
  /// Moves it along with the scenery, as far as there is room.
  void shove(const glm::dvec3& step);
  /// Takes a shove back.
  void restore(const physics::Traveller& was);
  /// Whether it is clear of the scenery, or would be after a short step.
  bool hasRoom() const;

  const physics::Traveller& self() const { return self_; }
  const physics::CharacterCapsule& capsule() const { return capsule_; }
  PlayerState state() const;
  // `alpha` is as in Simulation.
  double height(double alpha) const { return glm::mix(heightBefore_, capsule_.height(), alpha); }
  LookState gaze(double alpha = 1) const;
  PlayerEye eye(double alpha) const;

 private:
  void aim(const Spawn& spawn, const SpawnState& stance);
  /// Against gravity, in its own frame.
  glm::dvec3 upright() const;
  void rightItself();
  void bend();
  double pace() const;
  void steer(physics::MoveState& stride, const physics::CharacterController& gait, const glm::dvec3& up);
  void publish();

  const physics::CollisionWorld& stage_;
  physics::BroadPhase& crowd_;
  const PlayerSettings& settings_;
  physics::Traveller self_;
  physics::CharacterCapsule capsule_;
  physics::FloorPortalAssist climbOut_;

  glm::dvec2 walking_{0};
  bool runs_ = false;
  bool crouches_ = false;
  bool wantsJump_ = false;
  double yaw_ = 0;
  double pitch_ = 0;

  std::optional<double> footing_;
  bool isWedged_ = false;
  double rightingSpeed_ = 0;
  double heightBefore_ = 0;
  /// How far the eye is from its place, as it follows a step smoothly: a tick ago, and now.
  glm::dvec2 eyeLag_{0};
};

}  // namespace limen::gameplay
