// Shows a running simulation in the scene of its level.
#pragma once

#include "editor/play/simulation.h"

namespace limen {

class LevelScene;

/// Borrows the scene, which must outlive it and show the simulation's level, and gives it back as it was.
/// Meanwhile hidden things show too. Draw the scene from Simulation::eye().
class PlayScene {
 public:
  explicit PlayScene(LevelScene& scene);
  PlayScene(const PlayScene&) = delete;
  PlayScene& operator=(const PlayScene&) = delete;
  ~PlayScene();

  /// Moves the bodies to where they are at `alpha` between the last two ticks.
  void show(const Simulation& simulation, double alpha);

 private:
  LevelScene& scene_;
};

}  // namespace limen
