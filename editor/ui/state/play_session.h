// A play-test in the viewport: a fixed-timestep loop that feeds input to the simulation and builds frames from it.
#pragma once

#include "editor/engine/gameplay/recording.h"
#include "editor/engine/scene/play_scene.h"
#include "editor/tools/editor_camera.h"
#include "editor/ui/state/play_keys.h"

namespace limen::ui {

/// A play-test begins at a recording's start, and fast-forwards through its input up to `tick`.
struct PlayOptions {
  gameplay::Recording recording;
  std::int64_t tick = 0;
  bool continuesReplay = false;  ///< replay the rest of the input too, until the player takes over
};

/// Puts the player's eye at the camera, or higher if the floor is too close.
gameplay::PlayStart playStartAt(const Geometry& geometry, const tools::EditorCamera& camera);

class PlaySession {
 public:
  /// The geometry and the scene must outlive it.
  PlaySession(const Geometry& geometry, scene::LevelScene& scene, PlayOptions options);

  const gameplay::Simulation& simulation() const { return recorder_.simulation(); }
  /// One recording for each start or restart. Call it only when the play-test ends.
  std::vector<gameplay::Recording> takeRecordings();
  bool isReplaying() const { return replay_.has_value(); }
  /// True while fast-forwarding to PlayOptions::tick. The player's input is ignored until then.
  bool isCatchingUp() const { return replay_ && recorder_.recording().ticks() < options_.tick; }

  /// Advances by real time, running every whole tick that fits.
  void advance(double seconds);
  /// Whether the next frame can differ without more input.
  bool isAnimating() const;

  void handleKey(const QKeyEvent& event);
  void releaseKeys() { keys_.releaseAll(); }
  /// Degrees to the left, and up.
  void turn(const glm::dvec2& degrees);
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
  void setShowsColliders(bool shown) { showsColliders_ = shown; }

  /// Null unless in free flight.
  const tools::EditorCamera* flyCamera() const { return flyCamera_ ? &*flyCamera_ : nullptr; }
  bool isFlying() const { return flyCamera_.has_value(); }
  /// When flight ends, the player is moved to the camera, unless play is paused.
  void setFlying(bool flying);

  std::vector<std::string> notices() const;
  /// From the end of the level until the designer dismisses it to play on.
  bool showsEnding() const { return simulation().ruleState().finishedAt && !isEndingDismissed_ && !flyCamera_; }
  void dismissEnding() { isEndingDismissed_ = true; }

  /// Sets the frame's camera, bodies and overlay, interpolated between the last two ticks.
  void fillFrame(renderer::Frame& frame, double pixelRatio);

 private:
  void startReplay();
  void catchUp();
  void applyInput(const ScriptStep& step);
  void storeRecording();
  void tick();
  void collectNotices();
  double alpha() const { return std::min(accumulator_ / kTick, 1.0); }

  const Geometry& geometry_;
  PlayOptions options_;
  gameplay::Recorder recorder_;
  std::optional<gameplay::Replay> replay_;
  std::vector<gameplay::Recording> recordings_;
  glm::dvec2 turnRemainder_{0};  // the rounding error of earlier turn input
  scene::PlayScene scene_;
  PlayKeys keys_;
  std::optional<tools::EditorCamera> flyCamera_;
  gameplay::NoticeQueue notices_;
  double accumulator_ = 0;  // seconds not yet simulated
  bool paused_ = false;
  bool slow_ = false;
  bool isEndingDismissed_ = false;
  bool showsColliders_ = false;
};

}  // namespace limen::ui
