#include "editor/ui/viewport/play_status.h"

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
  constexpr std::size_t kSignalsShown = 5;
  const auto& log = ruleState.signalLog;
  for (std::size_t index = log.size() - std::min(log.size(), kSignalsShown); index < log.size(); ++index) {
    lines << QObject::tr("%1 s: signal %2 to %3")
                 .arg(QString::number(log[index].seconds, 'f', 1), QString::fromStdString(log[index].name),
                      QString::fromStdString(log[index].entity));
  }
  if (session.isReplaying()) lines << QObject::tr("Replay");
  if (session.isSlow()) lines << QObject::tr("Slow motion");
  if (session.isPaused()) lines << QObject::tr("Paused at %1 s").arg(session.simulation().seconds(), 0, 'f', 3);
  return lines.join('\n');
}

QString playHint(const PlaySession& session, bool isPointerCaptured) {
  if (session.showsEnding()) return QObject::tr("Enter: play again · Esc: back to editing");
  if (!isPointerCaptured) return QObject::tr("Click in the viewport to look round again · Esc: back to editing");
  QString controls = QObject::tr("W A S D: walk · Shift: run · Space: jump · C: crouch · E: use · Click: throw");
  if (session.simulation().level().settings.gun) {
    controls = QObject::tr("W A S D: walk · Space: jump · E: use · Click: blue portal · Right click: orange");
  }
  if (session.isReplaying()) controls = QObject::tr("W A S D: take over");
  if (session.flyCamera()) controls = QObject::tr("W A S D: fly · E, Q: up, down · Shift: faster");
  return controls + QObject::tr(" · P: pause · V: fly or walk · Tab: free the pointer · Esc: back to editing");
}

void paintPlayStatus(QPainter& painter, const QRectF& area, const PlaySession& session) {
  QStringList lines = playStatusText(session).split('\n');
  for (QString& line : lines)
    line = painter.fontMetrics().elidedText(line, Qt::ElideMiddle, static_cast<int>(area.width()) - 30);
  paintCaption(painter, area, Qt::AlignLeft | Qt::AlignTop, lines.join('\n'));
}

}  // namespace limen::ui
