// The game that a web page plays: a simulation that follows real time, and the frames that show it.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/scene/play_scene.h"

namespace limen::web {

class Game {
 public:
  Game(const Level& level, const scene::SharedBake& bake);

  const Geometry& geometry() const { return geometry_; }
  const renderer::Scene& scene() const { return scene_.scene(); }
  const scene::SharedBake& bake() const { return scene_.bake(); }
  const gameplay::Simulation& simulation() const { return simulation_; }
  std::vector<std::string> notices() const { return notices_.texts(); }

  void restart();
  /// Applies the input, and runs every whole tick that fits in its `seconds` and those left over from before.
  void advance(const ScriptStep& input);
  /// Sets the frame's camera, bodies and settings. Its size and field of view must be set.
  void fillFrame(renderer::Frame& frame);

 private:
  void collectNotices();

  Geometry geometry_;
  scene::LevelScene scene_{geometry_};
  scene::PlayScene playScene_{scene_, geometry_};
  gameplay::Simulation simulation_;
  gameplay::NoticeQueue notices_;
  double accumulator_ = 0;  // seconds not yet simulated
};

}  // namespace limen::web
