// The part of the HUD that a player sees: the crosshair, its prompt, messages and the ending. It looks as it does on
// the web, in resources/web/page.css.
#pragma once

#include <QRectF>

class QPainter;

namespace limen::ui {

class PlaySession;

void paintGameHud(QPainter& painter, const QRectF& area, const PlaySession& session);

/// Where the ending has its Play Again button.
QRectF playAgainRect(const QRectF& area);

}  // namespace limen::ui
