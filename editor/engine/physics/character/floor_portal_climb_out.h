// Helps the player climb out of a floor portal, after walking into the wall portal that is linked to it.
//
// At walking speed the player would come out horizontal, rise less than a body length and fall back in. So the player
// is lifted clear, and the portal stays solid until the player has walked off it.
#pragma once

#include "editor/engine/physics/character/character_controller.h"

namespace limen::physics {

class FloorPortalClimbOut {
 public:
  explicit FloorPortalClimbOut(const PlayerSettings& settings) : settings_(settings) {}

  /// Call after a tick in which the player crossed a portal. `velocity` is in space coordinates.
  void onCrossing(const TravellerTransform& before, const TravellerTransform& after, const glm::dvec3& velocity);
  /// Call before the player moves. Crouching drops the player back in.
  void apply(MoveState& state, const CharacterCapsule& capsule, bool crouches);
  void stop() { crossedSide_ = nullptr; }

 private:
  const PlayerSettings& settings_;
  const PortalSide* crossedSide_ = nullptr;  // null while inactive
  double liftSecondsLeft_ = 0;               // of lifting
};

}  // namespace limen::physics
