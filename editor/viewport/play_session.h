// A play-test in the viewport: real time to ticks, keys to the player, the simulation to a frame.
#pragma once

#include "editor/play/simulation.h"
#include "editor/scene/play_scene.h"
#include "editor/tools/editor_camera.h"
#include "editor/viewport/play_keys.h"

namespace limen {

struct PlayStart {
  Spawn spawn;
  Stance stance;
};

/// With the player's eye where the camera is, or higher where the floor is too near for that.
PlayStart startAt(const Geometry& geometry, const EditorCamera& camera);

class PlaySession {
 public:
  /// The geometry and the scene must outlive it.
  PlaySession(const Geometry& geometry, LevelScene& scene, PlayStart start);

  const Simulation& simulation() const { return simulation_; }

  /// Lets real time pass, and plays the ticks that fit in it.
  void advance(double seconds);
  /// Whether the picture can change without more input.
  bool isMoving() const;

  /// Takes a press or a release.
  void key(const QKeyEvent& event);
  void releaseKeys() { keys_.releaseAll(); }
  /// Degrees to the left, and up.
  void turn(const glm::dvec2& degrees);
  /// Throws what the player holds, or else picks something up.
  void click();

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
  const EditorCamera* flight() const { return flight_ ? &*flight_ : nullptr; }
  bool isFlying() const { return flight_.has_value(); }
  /// When flight ends the player is put where the camera is, unless play is paused.
  void setFlying(bool flies);

  /// Oldest first. Each lasts a few seconds after it was last true.
  std::vector<std::string> notices() const;

  /// Sets the camera, the bodies and the overlay, between the last two ticks.
  void compose(render::Frame& frame, double pixelRatio);

 private:
  struct Notice {
    std::string text;
    double secondsLeft = 0;
  };

  void tick();
  void collectNotices();
  double alpha() const { return std::min(owed_ / kTick, 1.0); }

  const Geometry& geometry_;
  PlayStart start_;
  Simulation simulation_;
  PlayScene scene_;
  PlayKeys keys_;
  std::optional<EditorCamera> flight_;
  std::vector<Notice> notices_;
  double owed_ = 0;  // seconds not yet played
  bool paused_ = false;
  bool slow_ = false;
  bool showsColliders_ = false;
};

}  // namespace limen
