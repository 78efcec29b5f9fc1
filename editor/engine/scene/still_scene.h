// A level as play finds it, for a single picture.
#pragma once

#include "editor/engine/scene/level_scene.h"

namespace limen::scene {

struct StillScene {
  LevelScene scene;
  /// The rigid bodies that lie part way through a portal, once for each side. They are not in the scene.
  std::vector<renderer::DynamicInstance> bodiesInPortals;
};

/// The level needs a space.
StillScene stillSceneOf(const Level& level);

}  // namespace limen::scene
