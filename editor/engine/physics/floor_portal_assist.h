// Helps a player out of a floor portal that it walked into from a wall.
//
// At a walking pace it would come up lying down, rise less than its own height, and fall back in. So it is lifted
// clear, and the portal then bears it until it has walked off.
#pragma once

#include "editor/engine/physics/character_controller.h"

namespace limen::physics {

class FloorPortalAssist {
 public:
  explicit FloorPortalAssist(const PlayerSettings& settings) : settings_(settings) {}

  /// After a tick in which the player crossed. `velocity` is in the space.
  void noticeCrossing(const TravellerTransform& before, const TravellerTransform& after, const glm::dvec3& velocity);
  /// Before the player moves. One who crouches wants to drop back in.
  void help(MoveState& stride, const CharacterCapsule& capsule, bool crouches);
  void stop() { entry_ = nullptr; }

 private:
  const PlayerSettings& settings_;
  const PortalSide* entry_ = nullptr;  // null while there is nothing to help with
  double secondsLeft_ = 0;             // of lifting
};

}  // namespace limen::physics
