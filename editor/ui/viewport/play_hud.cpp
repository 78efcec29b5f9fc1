#include "editor/ui/viewport/play_hud.h"

#include <QPainter>

#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/viewport_text.h"

namespace limen::ui {
namespace {

/// "×2", or "×1/8" instead of "×0.125".
QString scaleText(double scale) {
  const bool isUnitFraction = scale < 0.9 && std::abs(1 / scale - std::round(1 / scale)) < 1e-6;
  return isUnitFraction ? QString("×1/%1").arg(std::round(1 / scale)) : QString("×%1").arg(scale, 0, 'g', 3);
}

void paintCrosshair(QPainter& painter, const QPointF& middle, bool hasGun) {
  painter.setRenderHint(QPainter::Antialiasing);
  if (hasGun) {
    const QRectF ring(middle - QPointF(9, 9), QSizeF(18, 18));
    painter.setPen(QPen(QColor(0x2a, 0x9d, 0xff), 2.5));
    painter.drawArc(ring, 115 * 16, 130 * 16);
    painter.setPen(QPen(QColor(0xff, 0x8c, 0x1a), 2.5));
    painter.drawArc(ring, -65 * 16, 130 * 16);
  }
  painter.setPen(QColor(0, 0, 0, 160));
  painter.setBrush(QColor(255, 255, 255, 220));
  painter.drawEllipse(middle, 2.5, 2.5);
}

}  // namespace

QString playStatusText(const PlaySession& session) {
  const gameplay::PlayerState player = session.simulation().player();
  const QString speed = QString::number(glm::length(player.velocity), 'f', player.scale < 0.2 ? 3 : 1);
  QStringList lines{
      QObject::tr("%1 · %2 m/s · scale %3").arg(QString::fromStdString(player.space), speed, scaleText(player.scale))};
  if (!player.heldBody.empty()) lines << QObject::tr("Holding %1").arg(QString::fromStdString(player.heldBody));
  if (const auto& camera = session.flyCamera()) {
    lines = {QObject::tr("Free flight in %1 · scale %2")
                 .arg(QString::fromStdString(camera->space()), scaleText(camera->scale()))};
  }
  const gameplay::RuleState& ruleState = session.simulation().ruleState();
  QStringList counters;
  for (const auto& [name, count] : ruleState.counters)
    counters << QString::fromStdString(name + " = " + std::to_string(count));
  if (!counters.empty()) lines << counters.join(" · ");
  QStringList waiting;
  for (const Id& rule : ruleState.pendingRules) waiting << QString::fromStdString(rule);
  if (!waiting.empty()) lines << QObject::tr("Waiting: %1").arg(waiting.join(", "));
  if (session.isReplaying()) lines << QObject::tr("Replay");
  if (session.isSlow()) lines << QObject::tr("Slow motion");
  if (session.isPaused()) lines << QObject::tr("Paused at %1 s").arg(session.simulation().seconds(), 0, 'f', 3);
  return lines.join('\n');
}

QString playHint(const PlaySession& session, bool isPointerCaptured) {
  if (!isPointerCaptured) return QObject::tr("Click in the viewport to look round again · Esc: back to editing");
  QString controls = QObject::tr("W A S D: walk · Shift: run · Space: jump · C: crouch · E: pick up · Click: throw");
  if (session.simulation().level().settings.gun) {
    controls = QObject::tr("W A S D: walk · Space: jump · E: pick up · Click: blue portal · Right click: orange");
  }
  if (session.isReplaying()) controls = QObject::tr("W A S D: take over");
  if (session.flyCamera()) controls = QObject::tr("W A S D: fly · E, Q: up, down · Shift: faster");
  return controls + QObject::tr(" · P: pause · V: fly or walk · Tab: free the pointer · Esc: back to editing");
}

void paintPlayHud(QPainter& painter, const QRectF& area, const PlaySession& session) {
  const auto elided = [&](QStringList lines) {
    for (QString& line : lines)
      line = painter.fontMetrics().elidedText(line, Qt::ElideMiddle, static_cast<int>(area.width()) - 30);
    return lines.join('\n');
  };
  paintCaption(painter, area, Qt::AlignLeft | Qt::AlignTop, elided(playStatusText(session).split('\n')));
  QStringList notices;
  for (const std::string& notice : session.notices()) notices << QString::fromStdString(notice);
  if (const Id button = session.flyCamera() ? Id() : session.simulation().targetedButton(); !button.empty()) {
    notices << QObject::tr("E: press %1").arg(QString::fromStdString(button));
  }
  if (const std::optional<double> finishTime = session.simulation().ruleState().finishedAt) {
    paintCaption(painter, area.adjusted(0, area.height() / 6, 0, 0), Qt::AlignHCenter | Qt::AlignTop,
                 QObject::tr("Level finished in %1 s").arg(*finishTime, 0, 'f', 1));
  }
  if (!notices.empty()) {
    paintCaption(painter, area.adjusted(0, 0, 0, -area.height() / 6), Qt::AlignHCenter | Qt::AlignBottom,
                 elided(notices));
  }
  if (!session.flyCamera())
    paintCrosshair(painter, area.center(), session.simulation().level().settings.gun.has_value());
}

}  // namespace limen::ui
