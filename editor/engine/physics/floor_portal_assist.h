// Helps a player out of a floor portal that it walked into from a wall.
//
// At walking speed the player would come out horizontal, rise less than its own height and fall back in. So it is
// lifted clear, and the portal is then solid to it until it has walked off.
#pragma once

#include "editor/engine/physics/character_controller.h"

namespace limen::physics {

class FloorPortalAssist {
 public:
  explicit FloorPortalAssist(const PlayerSettings& settings) : settings_(settings) {}

  /// Call after a tick in which the player crossed a portal. `velocity` is in space coordinates.
  void onCrossing(const TravellerTransform& before, const TravellerTransform& after, const glm::dvec3& velocity);
  /// Call before the player moves. Crouching drops the player back in.
  void apply(MoveState& state, const CharacterCapsule& capsule, bool crouches);
  void stop() { entry_ = nullptr; }

 private:
  const PlayerSettings& settings_;
  const PortalSide* entry_ = nullptr;  // null while inactive
  double secondsLeft_ = 0;             // of lifting
};

}  // namespace limen::physics
