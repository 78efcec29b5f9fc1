// A play-test in the viewport: real time to ticks, keys to the player, the simulation to a frame.
#pragma once

#include "editor/engine/gameplay/recording.h"
#include "editor/engine/scene/play_scene.h"
#include "editor/tools/editor_camera.h"
#include "editor/ui/state/play_keys.h"

namespace limen::ui {

/// How a play-test begins: with a recording's start, and its input up to a tick.
struct PlayOptions {
  gameplay::Recording recording;
  std::int64_t tick = 0;
  bool playsOn = false;  ///< the rest of the input plays too, until the player takes over
};

/// With the player's eye where the camera is, or higher where the floor is too near for that.
gameplay::PlayStart startAt(const Geometry& geometry, const tools::EditorCamera& camera);

class PlaySession {
 public:
  /// The geometry and the scene must outlive it.
  PlaySession(const Geometry& geometry, scene::LevelScene& scene, PlayOptions prelude);

  const gameplay::Simulation& simulation() const { return recorder_.simulation(); }
  /// What has been played, for each restart. It ends the play-test.
  std::vector<gameplay::Recording> takeRecordings();
  bool isReplaying() const { return replay_.has_value(); }
  /// While the prelude's input is still being played, as fast as it can be. The player has no say until then.
  bool isCatchingUp() const { return replay_ && recorder_.recording().ticks() < prelude_.tick; }

  /// Lets real time pass, and plays the ticks that fit in it.
  void advance(double seconds);
  /// Whether the picture can change without more input.
  bool isMoving() const;

  /// Takes a press or a release.
  void key(const QKeyEvent& event);
  void releaseKeys() { keys_.releaseAll(); }
  /// Degrees to the left, and up.
  void turn(const glm::dvec2& degrees);
  /// Throws what the player holds; or else fires the blue end, where there is a gun; or else uses what is ahead.
  void click();
  void rightClick();

  void restart();
  bool isPaused() const { return paused_; }
  void setPaused(bool paused);
  /// Pauses, and plays one tick.
  void step();
  bool isSlow() const { return slow_; }
  void setSlow(bool slow) { slow_ = slow; }
  bool showsColliders() const { return showsColliders_; }
  void setShowsColliders(bool shows) { showsColliders_ = shows; }

  /// The camera of free flight; null while the view is the player's.
  const tools::EditorCamera* flight() const { return flight_ ? &*flight_ : nullptr; }
  bool isFlying() const { return flight_.has_value(); }
  /// When flight ends the player is put where the camera is, unless play is paused.
  void setFlying(bool flies);

  /// Oldest first. Each lasts a few seconds after it was last true.
  std::vector<std::string> notices() const;

  /// Sets the camera, the bodies and the overlay, between the last two ticks.
  void compose(renderer::Frame& frame, double pixelRatio);

 private:
  struct Notice {
    std::string text;
    double secondsLeft = 0;
  };

  void begin();
  void catchUp();
  void act(const ScriptStep& step);
  void keepRecording();
  void tick();
  void collectNotices();
  double alpha() const { return std::min(owed_ / kTick, 1.0); }

  const Geometry& geometry_;
  PlayOptions prelude_;
  gameplay::Recorder recorder_;
  std::optional<gameplay::Replay> replay_;
  std::vector<gameplay::Recording> recordings_;
  glm::dvec2 unturned_{0};  // what rounding has left of the turns
  scene::PlayScene scene_;
  PlayKeys keys_;
  std::optional<tools::EditorCamera> flight_;
  std::vector<Notice> notices_;
  double owed_ = 0;  // seconds not yet played
  bool paused_ = false;
  bool slow_ = false;
  bool showsColliders_ = false;
};

}  // namespace limen::ui
