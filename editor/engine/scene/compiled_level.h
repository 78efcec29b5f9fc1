// A level with its geometry and its scene, as the editor shows it.
#pragma once

#include "editor/engine/scene/level_scene.h"

namespace limen::scene {

/// A change to more things than this is worth making in the background.
inline constexpr std::size_t kManyThings = 3000;

/// A copy may be brought up to date on another thread. Once told to stop, that one is of no use.
struct CompiledLevel {
  explicit CompiledLevel(const Level& level = {}, const std::stop_token& stop = {});

  void update(const Level& level, const std::stop_token& stop = {});
  /// Returns the portals whose override was added, changed or removed.
  Changes setLinkOverrides(LinkOverrides links);
  /// Whether update() may take over a tenth of a second or so. It goes by counts, so it is the same on any machine.
  bool isSlowToUpdate(const Level& level) const;

  Geometry geometry;
  LevelScene scene;
};

}  // namespace limen::scene
