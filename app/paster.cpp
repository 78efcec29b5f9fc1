#include "app/paster.h"

#include <QApplication>
#include <QMouseEvent>

#include "app/main_window.h"
#include "editor/edits/clippings.h"
#include "editor/level/warp.h"
#include "editor/panels/plain_text.h"
#include "editor/viewport/viewport.h"

namespace limen {

Paster::Paster(MainWindow& window) : QObject(&window), window_(window) { qApp->installEventFilter(this); }

bool Paster::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
    if (auto* viewport = qobject_cast<Viewport*>(watched); viewport && window_.isAncestorOf(viewport)) {
      pointedAt_ = viewport;
      pixel_ = static_cast<QMouseEvent*>(event)->position();
    } else if (watched == window_.menuWidget()) {
      pointedAt_.clear();
    }
  } else if (event->type() == QEvent::Leave && watched == pointedAt_ && !QApplication::activePopupWidget()) {
    // A context menu's commands still mean the place that was clicked.
    pointedAt_.clear();
  }
  return false;
}

std::optional<Landing> Paster::underPointer() const {
  if (!pointedAt_ || !pointedAt_->isVisible()) return {};
  const Scope scope = pointedAt_->scope();
  const glm::dvec2 pixel(pixel_.x(), pixel_.y());
  if (const std::optional<Hit> hit = scope.lookAt(pixel).hit) {
    const Id& space = hit->passage.space;
    const Ray down{hit->point + hit->normal * (10 * kFlush), -upOf(scope.level(), space)};
    const double floor = look(scope.geometry, space, down, {scope.sight.ignores, false}).stretches[0].to;
    return Landing{space, hit->point, hit->normal, floor};
  }
  if (!scope.lens.orthographic()) return {};
  const Ray ray = scope.rayAt(pixel);
  return Landing{scope.space, ray.at(-glm::dot(ray.origin, ray.direction)), scope.frame[1]};
}

Landing Paster::landing() const {
  const Workspace& workspace = window_.workspace();
  const Spot ahead = workspace.spotAhead();
  Landing found = underPointer().value_or(Landing{ahead.space, ahead.ground[3], ahead.ground[1]});
  found.grid = workspace.snapping().enabled ? workspace.snapping().grid : 0;
  return found;
}

bool Paster::add(const tl::expected<Reading, Failures>& reading, Where where, const QString& name,
                 const QString& refusal) {
  if (!reading) {
    tell(&window_, QMessageBox::Warning, refusal, listOf(reading.error()));
    return false;
  }
  Workspace& workspace = window_.workspace();
  const Level& part = reading->level;
  const std::optional<Landing> target = where == Where::pointed ? std::optional(landing()) : std::nullopt;
  const Result<> added = workspace.document().apply(name, [&](Draft& draft) {
    return paste(draft.level, part, workspace.camera().space(), target).map([&](const Selection& pasted) {
      draft.selection = pasted;
    });
  });
  if (added && !reading->warnings.empty()) {
    emit workspace.noticed(QString::fromStdString(describe(reading->warnings.front())));
  }
  return added.has_value();
}

}  // namespace limen
