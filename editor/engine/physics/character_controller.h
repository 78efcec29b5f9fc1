// One tick of the player's motion: walking with steps and slopes, or flying.
#pragma once

#include "editor/engine/physics/character_capsule.h"

namespace limen::physics {

/// The player in mid-move. It is a value, so that a move can be tried and thrown away. Vectors are as in Capsule.
struct MoveState {
  TravellerTransform where;
  glm::dvec3 velocity{0};
  /// How far above the centre it touches the ground, so a negative number; nothing in the air.
  std::optional<double> footing;
  bool isWedged = false;            ///< held up by slopes that are each too steep to stand on
  double rise = 0;                  ///< by steps and slopes
  std::vector<SweepHit> obstacles;  ///< that took away some of its velocity
};

class CharacterController {
 public:
  CharacterController(const CharacterCapsule& capsule, const PlayerSettings& settings, const glm::dvec3& up)
      : capsule_(capsule), settings_(settings), up_(up) {}

  void walk(MoveState& stride) const;
  void fly(MoveState& stride) const;
  /// Puts the feet on ground that is at most `depth` below. Returns whether there was any.
  bool land(MoveState& stride, double depth) const;

  /// The part of a vector that is square to up.
  glm::dvec3 level(const glm::dvec3& vector) const { return vector - up_ * glm::dot(vector, up_); }

 private:
  /// Returns the distance made good.
  double slide(MoveState& stride) const;
  bool climb(MoveState& stride, double lift, double distanceToBeat) const;
  /// Whether a flank too steep to stand on, such as a pipe's or a bevel's, ends in a foothold that is low enough to
  /// step onto. `depth` is how far below the lifted capsule to look, and `highestFooting` counts from its centre.
  bool leadsToFoothold(TravellerTransform lifted, const SweepHit& flank, double depth, double highestFooting) const;
  bool canStandOn(const SweepHit& ground) const { return isWalkable(ground.normal, up_) || ground.isLedge; }
  bool hasGroundAhead(const MoveState& stride) const;

  const CharacterCapsule& capsule_;
  const PlayerSettings& settings_;
  glm::dvec3 up_;
};

}  // namespace limen::physics
