#include "editor/ui/viewport/viewport_text.h"

#include <QFontDatabase>
#include <QPainter>
#include <QStyle>

namespace limen::ui {
namespace {

QColor colorOf(const glm::vec4& color) { return QColor::fromRgbF(color.r, color.g, color.b); }

QSizeF textBoxSize(const QPainter& painter, const QString& text) {
  return QFontMetricsF(painter.font()).size(0, text) + QSizeF(14, 6);
}

void paintTextBox(QPainter& painter, const QRectF& box, const QString& text, const QColor& color,
                  Qt::Alignment alignment) {
  painter.fillRect(box, QColor(18, 21, 27, 205));
  painter.setPen(color);
  painter.drawText(box.adjusted(7, 0, -7, 0), static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, text);
}

}  // namespace

std::vector<PaintedLabel> paintLabels(QPainter& painter, const QRectF& area, const std::vector<tools::Label>& labels) {
  constexpr double kMaxCoveredFraction = 0.02;
  double freeArea = kMaxCoveredFraction * area.width() * area.height();
  std::vector<PaintedLabel> painted;
  for (const tools::Label& label : labels) {
    const QString text = painter.fontMetrics().elidedText(QString::fromStdString(label.text), Qt::ElideMiddle, 420);
    const QSizeF size = textBoxSize(painter, text);
    const double left = std::min(label.pixel.x - size.width() / 2, area.right() - size.width() - 4);
    const double top = std::min(label.pixel.y - size.height() - 5, area.bottom() - size.height() - 4);
    const QRectF box(QPointF(std::round(std::max(left, 4.0)), std::round(std::max(top, area.top() + 4))), size);
    if (std::ranges::any_of(painted, [&](const PaintedLabel& other) { return other.box.intersects(box); })) continue;
    if (label.isOptional && !painted.empty() && size.width() * size.height() > freeArea) continue;
    freeArea -= size.width() * size.height();
    paintTextBox(painter, box, text, colorOf(label.color).lighter(115), Qt::AlignHCenter);
    painted.push_back({box, label.target});
  }
  return painted;
}

void paintCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text) {
  const QRect box = QStyle::alignedRect(Qt::LeftToRight, alignment, textBoxSize(painter, text).toSize(),
                                        area.toRect().adjusted(8, 8, -8, -8));
  paintTextBox(painter, box, text, QColor(232, 235, 240), Qt::AlignLeft);
}

void paintLegend(QPainter& painter, const QRectF& area, renderer::Mode mode) {
  const bool isDepth = mode == renderer::Mode::depth;
  if (!isDepth && mode != renderer::Mode::overdraw) return;
  const QString title = isDepth ? QObject::tr("Portal depth") : QObject::tr("Overdraw");
  QRectF box({}, textBoxSize(painter, title));
  box.moveBottomLeft(area.bottomLeft() + QPointF(8, -8));
  paintTextBox(painter, box, title, QColor(232, 235, 240), Qt::AlignLeft);
  for (const int count : isDepth ? std::array{0, 1, 2, 4, 8, 16} : std::array{1, 2, 3, 4, 6, 8}) {
    const glm::vec3 color = isDepth ? glm::vec3(renderer::tintOfDepth(count)) / 255.0F
                                    : glm::pow(renderer::kOverdrawShade, glm::vec3(static_cast<float>(count)));
    box = QRectF(box.topRight(), QSizeF(1.5 * box.height(), box.height()));
    painter.fillRect(box, colorOf({color, 1}));
    painter.setPen(color.g > 0.3 || isDepth ? Qt::black : Qt::white);
    painter.drawText(box, Qt::AlignCenter, QString::number(count));
  }
}

void paintPassTimes(QPainter& painter, const QRectF& area, const renderer::PassTimes& times) {
  const auto row = [](const QString& name, const renderer::PassTime& time) {
    return QString("\n%1%2%3").arg(name, -21).arg(time.cpu, 8, 'f', 2).arg(time.gpu, 8, 'f', 2);
  };
  QString text =
      QString("%1%2%3").arg(QObject::tr("Pass"), -21).arg(QObject::tr("CPU ms"), 8).arg(QObject::tr("GPU ms"), 8);
  renderer::PassTime total;
  for (std::size_t pass = 0; pass < times.size(); ++pass) {
    text += row(nameOf(static_cast<renderer::RenderPass>(pass)), times[pass]);
    total = {total.cpu + times[pass].cpu, total.gpu + times[pass].gpu};
  }
  painter.save();
  painter.setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  paintCaption(painter, area, Qt::AlignRight | Qt::AlignBottom, text + row(QObject::tr("Frame"), total));
  painter.restore();
}

void paintMarquee(QPainter& painter, const std::array<glm::dvec2, 2>& corners) {
  const QRectF box = QRectF(QPointF(corners[0].x, corners[0].y), QPointF(corners[1].x, corners[1].y)).normalized();
  QColor color = colorOf(tools::colors::kSelected);
  painter.setPen(color);
  color.setAlpha(36);
  painter.setBrush(color);
  painter.drawRect(box);
}

}  // namespace limen::ui
