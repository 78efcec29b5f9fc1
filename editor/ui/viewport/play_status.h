// What a play-test tells the designer: the player's state in the viewport's corner, and the controls.
#pragma once

#include <QRectF>
#include <QString>

class QPainter;

namespace limen::ui {

class PlaySession;

/// The player's space, speed and scale, then a line for each special state, such as pause.
QString playStatusText(const PlaySession& session);

QString playHint(const PlaySession& session, bool isPointerCaptured);

void paintPlayStatus(QPainter& painter, const QRectF& area, const PlaySession& session);

}  // namespace limen::ui
