#include "editor/ui/viewport/game_hud.h"

#include <QPainter>

#include "editor/ui/state/play_session.h"

namespace limen::ui {
namespace {

constexpr QColor kPanelColor(18, 21, 27, 215);
constexpr QColor kTextColor(0xf2, 0xf4, 0xf8);
constexpr QColor kDimTextColor(0xb8, 0xc0, 0xd0);
constexpr QColor kBlue(0x2a, 0x9d, 0xff);
constexpr QColor kOrange(0xff, 0x8c, 0x1a);
constexpr int kCentredText = Qt::AlignHCenter | Qt::TextWordWrap;

void setFont(QPainter& painter, int pixels, bool isBold = false) {
  QFont font = painter.font();
  font.setPixelSize(pixels);
  font.setBold(isBold);
  painter.setFont(font);
}

void paintPanel(QPainter& painter, const QRectF& box, const QColor& color = kPanelColor) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawRoundedRect(box, 8, 8);
}

/// Wraps the text, and elides what would fill more than twelve lines.
QString fitText(const QPainter& painter, const std::string& text, double width, QSizeF& size) {
  const QFontMetricsF metrics(painter.font());
  const QString shown = metrics.elidedText(QString::fromStdString(text), Qt::ElideRight, 12 * width);
  size = metrics.boundingRect(QRectF(0, 0, width, 0), kCentredText, shown).size().boundedTo({width, 1e4});
  return shown;
}

void paintCrosshair(QPainter& painter, const QPointF& middle, gameplay::Crosshair crosshair, bool hasGun) {
  painter.setBrush(Qt::NoBrush);
  if (hasGun) {
    const QRectF ring(middle - QPointF(15, 15), QSizeF(30, 30));
    painter.setPen(QPen(kBlue, 3));
    painter.drawArc(ring, 135 * 16, 90 * 16);
    painter.setPen(QPen(kOrange, 3));
    painter.drawArc(ring, -45 * 16, 90 * 16);
  }
  if (crosshair == gameplay::Crosshair::usable || crosshair == gameplay::Crosshair::unusable) {
    const bool isUsable = crosshair == gameplay::Crosshair::usable;
    painter.setPen(QPen(QColor(0, 0, 0, 130), 4));
    painter.drawEllipse(middle, 9, 9);
    painter.setPen(isUsable ? QPen(kTextColor, 2) : QPen(kDimTextColor, 2, Qt::DotLine, Qt::FlatCap));
    painter.drawEllipse(middle, 9, 9);
  }
  painter.setPen(QColor(0, 0, 0, 160));
  painter.setBrush(kTextColor);
  painter.drawEllipse(middle, 3, 3);
}

void paintPrompt(QPainter& painter, const QRectF& area, const gameplay::Prompt& prompt) {
  if (prompt.text.empty()) return;
  setFont(painter, 16);
  QSizeF size;
  const QString text = fitText(painter, prompt.text, std::min(area.width() * 0.7, 480.0), size);
  const double keyWidth = prompt.showsKey() ? 32 : 0;
  const double width = keyWidth + size.width() + 24;
  const QRectF box(area.center() + QPointF(-width / 2, 34), QSizeF(width, size.height() + 16));
  paintPanel(painter, box);
  painter.setPen(prompt.showsKey() ? kTextColor : kDimTextColor);
  painter.drawText(box.adjusted(11 + keyWidth, 8, -11, 0), kCentredText, text);
  if (!prompt.showsKey()) return;
  const QRectF key(box.left() + 10, box.center().y() - 12, 24, 24);
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(key, 4, 4);
  painter.drawText(key, Qt::AlignCenter, "E");
}

void paintNotices(QPainter& painter, const QRectF& area, const std::vector<std::string>& notices) {
  setFont(painter, std::clamp(static_cast<int>(area.height() / 32), 16, 28));
  double top = area.top() + 72;  // below the status in the corner
  for (const std::string& notice : notices) {
    QSizeF size;
    const QString text =
        fitText(painter, notice, std::min(area.width() * 0.8, painter.font().pixelSize() * 36.0), size);
    QRectF box(QPointF(), size + QSizeF(34, 16));
    box.moveCenter({area.center().x(), top + box.height() / 2});
    paintPanel(painter, box);
    painter.setPen(kTextColor);
    painter.drawText(box.adjusted(16, 8, -16, 0), kCentredText, text);
    top = box.bottom() + 6;
  }
}

/// The card grows upward from its button.
void paintEnding(QPainter& painter, const QRectF& area, const std::string& finishText, double seconds) {
  const QRectF button = playAgainRect(area);
  const double width = std::min(area.width() - 24, 440.0);
  setFont(painter, 18);
  QSizeF size;
  const QString text = fitText(painter, finishText, width - 48, size);
  const double textHeight = text.isEmpty() ? 0 : size.height() + 12;
  const QRectF card(QPointF(area.center().x() - width / 2, button.top() - 146 - textHeight),
                    QPointF(area.center().x() + width / 2, button.bottom() + 50));
  const QRectF inside = card.adjusted(24, 24, -24, -14);
  paintPanel(painter, card);
  paintPanel(painter, button, kOrange);
  painter.setPen(kTextColor);
  painter.drawText(inside.adjusted(0, 48, 0, 0), kCentredText, text);
  setFont(painter, 28, true);
  painter.drawText(inside, kCentredText, QObject::tr("Finished"));
  setFont(painter, 40, true);
  painter.drawText(inside.adjusted(0, 52 + textHeight, 0, 0), kCentredText,
                   QString::fromStdString(gameplay::clockText(seconds)));
  setFont(painter, 18, true);
  painter.setPen(QColor(18, 21, 27));
  painter.drawText(button, Qt::AlignCenter, QObject::tr("Play Again"));
  setFont(painter, 13);
  painter.setPen(kDimTextColor);
  painter.drawText(inside, Qt::AlignHCenter | Qt::AlignBottom,
                   QObject::tr("Click elsewhere to play on · Esc: back to editing"));
}

}  // namespace

QRectF playAgainRect(const QRectF& area) { return {area.center() + QPointF(-90, 44), QSizeF(180, 44)}; }

void paintGameHud(QPainter& painter, const QRectF& area, const PlaySession& session) {
  painter.setRenderHint(QPainter::Antialiasing);
  const gameplay::Simulation& simulation = session.simulation();
  if (const gameplay::RuleState& state = simulation.ruleState(); session.showsEnding())
    return paintEnding(painter, area, state.finishText, state.finishedAt.value_or(0));
  paintNotices(painter, area, session.notices());
  if (session.isFlying()) return;
  const gameplay::Prompt prompt = simulation.prompt();
  paintPrompt(painter, area, prompt);
  paintCrosshair(painter, area.center(), prompt.crosshair, simulation.level().settings.gun.has_value());
}

}  // namespace limen::ui
