// The portal gun.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

/// Its ends are portals of the played level, under ids that the designer's things do not have.
class PortalGun {
 public:
  explicit PortalGun(World& world);

  /// Places that end where the player looks. The failure is for the player to read.
  Result<> fire(GunEnd end);

 private:
  World& world_;
  std::array<Id, 2> ids_;
  std::set<Id> changeable_;
};

}  // namespace limen::gameplay
