// Shows a running simulation in the scene of its level.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/scene/level_scene.h"
#include "renderer/planning/frame.h"

namespace limen::scene {

/// `instance` is in the body's local coordinates.
renderer::DynamicInstance dynamicInstanceOf(const LevelScene& scene, renderer::Instance instance,
                                            const gameplay::BodyPlacement& placement);

/// Borrows a scene during play: hidden entries are shown, rules change it, and rigid bodies become dynamic instances.
/// The scene and its geometry must outlive this.
class PlayScene {
 public:
  PlayScene(LevelScene& scene, const Geometry& geometry);
  PlayScene(const PlayScene&) = delete;
  PlayScene& operator=(const PlayScene&) = delete;
  ~PlayScene();

  /// Sets the frame's dynamic instances, time and camera, interpolated by `alpha` between the last two ticks.
  void updateFrame(const gameplay::Simulation& simulation, double alpha, renderer::Frame& frame);

  /// The level's rigid bodies, and then the player's body.
  std::vector<renderer::DynamicInstance> dynamicInstances(const gameplay::Simulation& simulation, double alpha);

  /// The simulation's debug lines for colliders and contacts. Line widths are multiplied by `pixelRatio`.
  renderer::Overlay overlayOf(const std::vector<gameplay::DebugLines>& groups, double pixelRatio) const;

  renderer::SpaceIndex spaceIndex(const Id& space) const { return scene_.spaceIndex(space); }

 private:
  void syncTo(const Geometry& source);
  /// A button that was just pressed sinks in and lights up.
  void animateButton(const gameplay::Simulation& simulation, double seconds);

  LevelScene& scene_;
  const Geometry& geometry_;
  SceneOptions editorOptions_;
  Level syncedLevel_;
  const Geometry* source_ = &geometry_;
  std::unordered_map<Id, renderer::Instance> bodies_;
  std::map<Id, std::shared_ptr<const CsgResult>> reshaped_;  // as the scene shows the objects whose holes change
  Id animatedButton_;
  renderer::Instance player_;
  double playerHeight_ = 0;  // that player_'s mesh was built for
};

}  // namespace limen::scene
