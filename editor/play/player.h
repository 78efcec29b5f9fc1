// The player: what its controls do, and where it looks from.
#pragma once

#include "editor/play/gait.h"
#include "editor/play/simulation.h"

namespace limen::play {

class Player {
 public:
  Player(const Stage& stage, Crowd& crowd, const Spawn& spawn, const Stance& stance);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  void walk(const glm::dvec2& direction);
  void jump() { wantsJump_ = true; }
  void turn(double degrees) { yaw_ = std::remainder(yaw_ + degrees, 360); }
  void look(double degrees) { pitch_ = std::clamp(pitch_ + degrees, -90.0, 90.0); }

  void tick();

  PlayerState state() const;
  PlayerEye eye(double alpha) const;

 private:
  void aim(const Spawn& spawn, const Stance& stance);
  /// Against gravity, in its own frame.
  glm::dvec3 upright() const;
  void rightItself();
  void steer(Stride& stride, const Gait& gait, const glm::dvec3& up);
  void push(Stride& stride, const glm::dvec3& wanted) const;
  void publish();

  Crowd& crowd_;
  const PlayerSettings& settings_;
  Traveller self_;
  Capsule capsule_;

  glm::dvec2 walking_{0};
  bool wantsJump_ = false;
  // The view turns within the capsule's frame, which is what portals and gravity turn.
  double yaw_ = 0;
  double pitch_ = 0;

  std::optional<double> footing_;
  bool isWedged_ = false;
  double rightingSpeed_ = 0;
  /// How far the eye is from its place, as it follows a step smoothly: a tick ago, and now.
  glm::dvec2 eyeLag_{0};
};

}  // namespace limen::play
