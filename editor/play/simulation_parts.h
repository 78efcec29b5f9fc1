// What a Simulation is made of, for the files that implement it.
#pragma once

#include "editor/play/director.h"
#include "editor/play/gun.h"

namespace limen {

struct Simulation::Parts {
  Parts(Geometry played, Spawn spawn, const Stance& stance)
      : start(std::move(spawn)), world(std::move(played), start, stance) {}

  Spawn start;
  play::World world;
  play::Director director{world};
  play::PortalGun gun{world};
  std::int64_t ticks = 0;
  int respawns = 0;
  std::string refusedShot;
};

}  // namespace limen
