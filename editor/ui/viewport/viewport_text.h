// Labels, captions, legends and the marquee, painted over a viewport with QPainter.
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

/// Keeps the labels inside `area`, and skips any that overlaps an earlier one.
std::vector<PaintedLabel> paintLabels(QPainter& painter, const QRectF& area, const std::vector<tools::Label>& labels);

/// Paints plain text on a dark background, aligned to a side or corner of `area`.
void paintCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text);

/// The colour key of the depth and overdraw modes. Other modes have none.
void paintLegend(QPainter& painter, const QRectF& area, renderer::Mode mode);

/// A table at the bottom right.
void paintPassTimes(QPainter& painter, const QRectF& area, const renderer::PassTimes& times);

void paintMarquee(QPainter& painter, const std::array<glm::dvec2, 2>& corners);

}  // namespace limen::ui
