// Replays a recording as a sequence of frames from the player's view.
#pragma once

#include <filesystem>

#include "editor/engine/gameplay/recording.h"
#include "editor/engine/scene/play_scene.h"

namespace limen::scene {

class ReplayFrames {
 public:
  static constexpr int kDefaultFps = 30;

  /// The level must have a space.
  ReplayFrames(const Level& level, const gameplay::Recording& recording, double framesPerSecond);

  void setBake(const SharedBake& bake) { scene_.setBake(geometry_, bake); }
  int frameCount() const { return frameCount_; }
  const renderer::Scene& scene() const { return scene_.scene(); }

  /// Sets the frame's camera, dynamic instances and settings. Returns false after the last frame.
  bool next(renderer::Frame& frame);
  /// "walk-0001.png" for "walk.png" and the first frame.
  std::filesystem::path framePath(const std::filesystem::path& file, int frame) const;

 private:
  Geometry geometry_;
  LevelScene scene_{geometry_};
  PlayScene playScene_{scene_, geometry_};
  gameplay::Recorder recorder_;
  gameplay::Replay replay_;
  double framesPerSecond_;
  int frameCount_ = 0;
  int nextFrame_ = 0;
};

}  // namespace limen::scene
