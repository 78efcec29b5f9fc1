// A level with its geometry and its scene, as the editor shows it.
#pragma once

#include "editor/engine/scene/level_scene.h"

namespace limen::scene {

/// A change to more entries than this is worth compiling in the background.
inline constexpr std::size_t kSlowEntryCount = 3000;

/// A copy may be updated on another thread. That copy is invalid once `stop` is requested.
struct CompiledLevel {
  explicit CompiledLevel(const Level& level = {}, const std::stop_token& stop = {});

  void update(const Level& level, const std::stop_token& stop = {}) { updateScene(geometry.update(level), stop); }
  /// Here and below, the diff must start from the geometry's level.
  void update(const LevelDiff& diff, const std::stop_token& stop = {}) { updateScene(geometry.update(diff), stop); }
  /// Returns the portals whose override was added, changed or removed.
  Changes setLinkOverrides(LinkOverrides links);
  /// Whether update() may take over about 0.1 s. It is estimated from counts, so it is the same on any machine.
  bool isSlowToUpdate(const LevelDiff& diff) const;

  Geometry geometry;
  LevelScene scene;

 private:
  void updateScene(const Changes& changes, const std::stop_token& stop);
};

}  // namespace limen::scene
