#include "editor/viewport/play_session.h"

#include <QKeyEvent>

#include "editor/scene/level_scene.h"
#include "editor/viewport/captions.h"

namespace limen {

PlaySession::PlaySession(const Geometry& geometry, LevelScene& scene, const Spawn& spawn, const Stance& stance)
    : simulation_(geometry, spawn, stance), scene_(scene, geometry) {}

void PlaySession::advance(double seconds, const glm::dvec3& direction) {
  simulation_.walk({direction.x, direction.z});
  owed_ += seconds;
  while (owed_ >= kTick) {
    simulation_.tick();
    owed_ -= kTick;
  }
}

void PlaySession::turn(const glm::dvec2& degrees) {
  simulation_.turn(degrees.x);
  simulation_.look(degrees.y);
}

void PlaySession::press(const QKeyEvent& event) {
  if (event.key() == Qt::Key_Space && !event.isAutoRepeat()) simulation_.jump();
}

void PlaySession::compose(render::Frame& frame) { scene_.show(simulation_, owed_ / kTick, frame); }

void PlaySession::paint(QPainter& painter, const QRectF& area) const {
  paintCaption(painter, area, Qt::AlignLeft | Qt::AlignTop,
               QObject::tr("Playing in %1 · Esc returns").arg(QString::fromStdString(simulation_.player().space)));
}

QString PlaySession::hint() { return QObject::tr("Mouse: look · W A S D: walk · Space: jump · Esc: back to editing"); }

}  // namespace limen
