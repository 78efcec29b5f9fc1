// Text painted over a viewport.
#pragma once

#include <QRectF>
#include <QString>
#include <vector>

#include "editor/tools/overlays/overlay_builder.h"
#include "renderer/planning/frame.h"

class QPainter;

namespace limen::ui {

struct PaintedLabel {
  QRectF box;
  std::optional<RayHit> target;
};

/// Keeps them inside `area`, and leaves out any that an earlier one is in the way of.
std::vector<PaintedLabel> paintLabels(QPainter& painter, const QRectF& area, const std::vector<tools::Label>& labels);

/// One or more lines of plain text on a dark plate, against a side or corner of `area`.
void paintCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text);

/// What the colours mean, in a mode that counts something.
void paintLegend(QPainter& painter, const QRectF& area, renderer::Mode mode);

void paintMarquee(QPainter& painter, const std::array<glm::dvec2, 2>& corners);

}  // namespace limen::ui
