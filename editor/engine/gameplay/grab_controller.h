// Picking up, carrying and throwing. What is held stays a rigid body: it is steered, and never put anywhere.
#pragma once

#include "editor/engine/gameplay/player.h"
#include "editor/engine/physics/rigid_body.h"

namespace limen::gameplay {

/// For bodies and buttons alike, as a share of the player's height.
inline constexpr double kArmsReach = 1.4;

class GrabController {
 public:
  GrabController(const physics::CollisionWorld& stage, const physics::BroadPhase& crowd, const Player& player);

  /// Null if they are empty.
  const physics::RigidBody* held() const { return held_; }

  /// Takes the body that the player looks at. The failure is for the player to read.
  Result<> pickUp();
  /// It keeps little of a swing, or a flick of the mouse would beat a throw.
  void drop();
  void throwHeld();

  /// Between the player's tick and the bodies', and after the bodies'.
  void pull();
  void follow();

 private:
  /// The first thing on a line from the eye, with Bump::toBody and Bump::point going by the player's own frame.
  std::optional<physics::SweepHit> probe(const glm::dvec3& line) const;
  /// Where the body should be, in the player's own frame.
  glm::dvec3 holdingPoint() const;
  glm::dquat holdingTurn() const;
  bool seesHeld() const;
  /// From the player's own frame to the body's space.
  glm::dmat4 ownToBody() const { return toBody_ * player_.self().where.pose(); }

  const Player& player_;
  const PlayerSettings& settings_;
  physics::CharacterCapsule sightLine_;

  physics::RigidBody* held_ = nullptr;
  glm::dmat4 toBody_{1};  // from the player's space to the body's, through the portals between them
  glm::dvec3 spot_{0};    // where it was taken hold of, in its own frame
  glm::dquat grip_{1, 0, 0, 0};
  double yaw_ = 0;        // follows the player's, slowly enough for the body to go round the player
  glm::dvec3 target_{0};  // of the last tick, in the body's space
  double secondsLost_ = 0;
  glm::dvec3 unhindered_{0};  // its velocity after this tick, if it touches nothing
  bool isHindered_ = false;
};

}  // namespace limen::gameplay
