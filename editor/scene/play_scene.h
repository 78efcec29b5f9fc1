// Shows a running simulation in the scene of its level.
#pragma once

#include "editor/play/simulation.h"
#include "editor/scene/level_scene.h"
#include "renderer/frame.h"

namespace limen {

/// `instance` is in the body's own frame.
render::Mover moverOf(const LevelScene& scene, render::Instance instance, const BodyPlacement& placement);

/// Borrows a scene for as long as play lasts: hidden things show, rules change it, and bodies are left to each frame.
/// The scene and the geometry that it follows must outlive this.
class PlayScene {
 public:
  PlayScene(LevelScene& scene, const Geometry& geometry);
  PlayScene(const PlayScene&) = delete;
  PlayScene& operator=(const PlayScene&) = delete;
  ~PlayScene();

  /// Sets the frame's movers, its moment, and its camera's space and pose, at `alpha` between the last two ticks.
  void show(const Simulation& simulation, double alpha, render::Frame& frame);

  /// The level's bodies, and then the player's.
  std::vector<render::Mover> movers(const Simulation& simulation, double alpha);

  /// Colliders and contacts, as Simulation::wires() gives them. Line widths are multiplied by `pixelRatio`.
  render::Overlay overlayOf(const std::vector<Wire>& wires, double pixelRatio) const;

  render::SpaceIndex spaceIndex(const Id& space) const { return scene_.spaceIndex(space); }

 private:
  void follow(const Geometry& played);

  LevelScene& scene_;
  const Geometry& geometry_;
  SceneOptions editorOptions_;
  Level shown_;
  const Geometry* followed_ = &geometry_;
  std::unordered_map<Id, render::Instance> bodies_;
  render::Instance player_;
  double playerHeight_ = 0;  // that its mesh was made for
};

}  // namespace limen
