// Shows a running simulation in the scene of its level.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/scene/level_scene.h"
#include "renderer/planning/frame.h"

namespace limen::scene {

/// `instance` is in the body's own frame.
renderer::DynamicInstance moverOf(const LevelScene& scene, renderer::Instance instance,
                                  const gameplay::BodyPlacement& placement);

/// Borrows a scene for as long as play lasts: hidden things show, rules change it, and bodies are left to each frame.
/// The scene and the geometry that it follows must outlive this.
class PlayScene {
 public:
  PlayScene(LevelScene& scene, const Geometry& geometry);
  PlayScene(const PlayScene&) = delete;
  PlayScene& operator=(const PlayScene&) = delete;
  ~PlayScene();

  /// Sets the frame's movers, its moment, and its camera's space and pose, at `alpha` between the last two ticks.
  void show(const gameplay::Simulation& simulation, double alpha, renderer::Frame& frame);

  /// The level's bodies, and then the player's.
  std::vector<renderer::DynamicInstance> movers(const gameplay::Simulation& simulation, double alpha);

  /// Colliders and contacts, as Simulation::wires() gives them. Line widths are multiplied by `pixelRatio`.
  renderer::Overlay overlayOf(const std::vector<gameplay::DebugLines>& wires, double pixelRatio) const;

  renderer::SpaceIndex spaceIndex(const Id& space) const { return scene_.spaceIndex(space); }

 private:
  void follow(const Geometry& played);

  LevelScene& scene_;
  const Geometry& geometry_;
  SceneOptions editorOptions_;
  Level shown_;
  const Geometry* followed_ = &geometry_;
  std::unordered_map<Id, renderer::Instance> bodies_;
  renderer::Instance player_;
  double playerHeight_ = 0;  // that its mesh was made for
};

}  // namespace limen::scene
