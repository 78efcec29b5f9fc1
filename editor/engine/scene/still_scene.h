// The scene of a level at the start of play, for rendering a single image.
#pragma once

#include "editor/engine/scene/level_scene.h"

namespace limen::scene {

struct StillScene {
  LevelScene scene;
  /// The rigid bodies that straddle a portal, once for each side. They are not in the scene.
  std::vector<renderer::DynamicInstance> bodiesInPortals;
};

/// The level must have a space.
StillScene stillSceneOf(const Level& level, const SharedBake& bake = {});

/// The default camera of a still image: the player's eye height above `feet`.
glm::dmat4 eyePoseAbove(const Level& level, const Spawn& feet);

}  // namespace limen::scene
