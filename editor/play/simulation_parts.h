// What a Simulation is made of, for the files that implement it.
#pragma once

#include <set>

#include "editor/play/bodies.h"
#include "editor/play/hands.h"

namespace limen {

struct Simulation::Parts {
  Parts(Geometry played, Spawn start, const Stance& startStance)
      : geometry(std::move(played)),
        spawn(std::move(start)),
        stance(startStance),
        stage(geometry),
        crowd(stage),
        bodies(stage, crowd, play::bodiesOf(geometry.level())),
        player(stage, crowd, spawn, stance),
        hands(stage, crowd, player) {}

  Geometry geometry;
  Spawn spawn;
  Stance stance;
  play::Stage stage;
  play::Crowd crowd;
  play::Bodies bodies;
  play::Player player;
  play::Hands hands;
  std::int64_t ticks = 0;
  int respawns = 0;
  std::set<std::string> notices;
};

}  // namespace limen
