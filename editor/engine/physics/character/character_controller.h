// One tick of the player's movement: on the ground, with steps and slopes, or in the air.
#pragma once

#include "editor/engine/physics/character/character_capsule.h"

namespace limen::physics {

/// The player during a move, in the capsule's local frame. Copy it to try a move that may be discarded.
struct MoveState {
  TravellerTransform transform;
  glm::dvec3 velocity{0};
  /// Height of the ground contact relative to the centre, so negative. Empty in the air.
  std::optional<double> groundOffset;
  bool isWedged = false;            ///< held up by slopes that are each too steep to stand on
  double rise = 0;                  ///< height gained on steps and slopes
  std::vector<SweepHit> obstacles;  ///< hits that reduced the velocity
};

class CharacterController {
 public:
  CharacterController(const CharacterCapsule& capsule, const PlayerSettings& settings, const glm::dvec3& up)
      : capsule_(capsule), settings_(settings), up_(up) {}

  void moveOnGround(MoveState& state) const;
  void moveInAir(MoveState& state) const;
  /// Puts the feet on ground that is at most `depth` below. Returns whether there was any.
  bool snapToGround(MoveState& state, double depth) const;

  glm::dvec3 horizontal(const glm::dvec3& vector) const { return vector - up_ * glm::dot(vector, up_); }

 private:
  /// Returns the distance moved in the wanted direction.
  double collideAndSlide(MoveState& state) const;
  bool stepUp(MoveState& state, double lift, double minProgress) const;
  /// Whether a slope too steep to stand on, such as a pipe or a bevel, has a walkable top low enough to step onto.
  /// `depth` is how far to sweep down from the lifted capsule; `maxGroundOffset` is relative to its centre.
  bool leadsToWalkableTop(TravellerTransform lifted, const SweepHit& slope, double depth, double maxGroundOffset) const;
  bool canStandOn(const SweepHit& ground) const { return isWalkable(ground.normal, up_) || ground.isLedge; }
  bool hasGroundAhead(const MoveState& state) const;

  const CharacterCapsule& capsule_;
  const PlayerSettings& settings_;
  glm::dvec3 up_;
};

}  // namespace limen::physics
