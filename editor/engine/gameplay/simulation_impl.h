// What a Simulation is made of, for the files that implement it.
#pragma once

#include "editor/engine/gameplay/portal_gun.h"
#include "editor/engine/gameplay/rules/rule_engine.h"

namespace limen::gameplay {

struct Simulation::Impl {
  Impl(Geometry played, Spawn spawn, const SpawnState& stance)
      : start(std::move(spawn)), world(std::move(played), start, stance) {}

  Spawn start;
  World world;
  RuleEngine director{world};
  PortalGun gun{world};
  std::int64_t ticks = 0;
  int respawns = 0;
  std::string refusedShot;
};

}  // namespace limen::gameplay
