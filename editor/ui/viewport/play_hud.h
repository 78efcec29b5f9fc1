// What is written over a play-test.
#pragma once

#include <QRectF>
#include <QString>

class QPainter;

namespace limen::ui {

class PlaySession;

/// The space, the speed and the scale, and below them whatever is out of the ordinary.
QString playReadout(const PlaySession& session);

/// The keys that steer it just now.
QString playHint(const PlaySession& session, bool holdsPointer);

void paintPlayDisplay(QPainter& painter, const QRectF& area, const PlaySession& session);

}  // namespace limen::ui
