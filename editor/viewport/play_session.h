// A play-test in the viewport: real time to ticks, keys to the player, the simulation to a frame.
#pragma once

#include <QRectF>
#include <QString>

#include "editor/play/simulation.h"
#include "editor/scene/play_scene.h"
#include "renderer/renderer.h"

class QKeyEvent;
class QPainter;

namespace limen {

class PlaySession {
 public:
  PlaySession(const Geometry& geometry, LevelScene& scene, const Spawn& spawn, const Stance& stance);

  const Simulation& simulation() const { return simulation_; }

  /// Plays the ticks that fit in the time. `direction` is right, up and forward.
  void advance(double seconds, const glm::dvec3& direction);
  /// Degrees to the left, and up.
  void turn(const glm::dvec2& degrees);
  void press(const QKeyEvent& event);

  /// Sets the camera and the bodies, between the last two ticks.
  void compose(render::Frame& frame);
  void paint(QPainter& painter, const QRectF& area) const;
  static QString hint();

 private:
  Simulation simulation_;
  PlayScene scene_;
  double owed_ = 0;  // seconds not yet played
};

}  // namespace limen
