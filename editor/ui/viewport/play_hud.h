// The HUD that is painted over a play-test.
#pragma once

#include <QRectF>
#include <QString>

class QPainter;

namespace limen::ui {

class PlaySession;

/// The player's space, speed and scale, then a line for each special state, such as pause.
QString playStatusText(const PlaySession& session);

QString playHint(const PlaySession& session, bool isPointerCaptured);

void paintPlayHud(QPainter& painter, const QRectF& area, const PlaySession& session);

}  // namespace limen::ui
