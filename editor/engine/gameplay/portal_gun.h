// The portal gun.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

/// Its two ends are portals in the played level, with ids that no authored entry uses.
class PortalGun {
 public:
  explicit PortalGun(World& world);

  /// Places that end where the player aims. The error message is for the player.
  Result<> fire(GunPortal end);
  const std::array<Id, 2>& portalIds() const { return portalIds_; }
  /// Call after each tick. The geometry then has each end where the mover under it has taken it.
  void followMovers();

 private:
  World& world_;
  std::array<Id, 2> portalIds_;
  std::set<Id> removableObjects_;
};

}  // namespace limen::gameplay
