// The private state of Simulation, shared by its source files.
#pragma once

#include "editor/engine/gameplay/portal_gun.h"
#include "editor/engine/gameplay/rules/rule_engine.h"

namespace limen::gameplay {

struct Simulation::Impl {
  Impl(Geometry source, Spawn spawn, const SpawnState& spawnState)
      : start(std::move(spawn)), world(std::move(source), start, spawnState) {}

  Spawn start;
  World world;
  RuleEngine rules{world};
  PortalGun gun{world};
  std::int64_t ticks = 0;
  int respawns = 0;
  std::string shotError;
  std::optional<ButtonPress> lastPress;
};

/// While it exists, moving portals are where they are drawn, between the last two ticks.
class InterpolatedSides {
 public:
  InterpolatedSides(physics::CollisionWorld& collisionWorld, double alpha)
      : collisionWorld_(collisionWorld), alpha_(alpha) {
    if (alpha_ < 1) collisionWorld_.interpolateSides(alpha_);
  }
  InterpolatedSides(const InterpolatedSides&) = delete;
  InterpolatedSides& operator=(const InterpolatedSides&) = delete;
  ~InterpolatedSides() {
    if (alpha_ < 1) collisionWorld_.interpolateSides(1);
  }

 private:
  physics::CollisionWorld& collisionWorld_;
  double alpha_;
};

}  // namespace limen::gameplay
