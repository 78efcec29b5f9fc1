#include "app/pasting.h"

#include "app/main_window.h"
#include "editor/edits/clippings.h"
#include "editor/level/warp.h"
#include "editor/panels/plain_text.h"
#include "editor/viewport/view_area.h"
#include "editor/viewport/viewport.h"

namespace limen {
namespace {

std::optional<Landing> landingUnderPointer(const ViewArea& views) {
  const Viewport* view = views.pointedView();
  if (!view) return {};
  const Scope scope = view->scope();
  const glm::dvec2 pixel(views.pointer().x(), views.pointer().y());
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

Landing landingIn(MainWindow& window) {
  const Workspace& workspace = window.workspace();
  const Spot ahead = workspace.spotAhead();
  Landing found = landingUnderPointer(window.views()).value_or(Landing{ahead.space, ahead.ground[3], ahead.ground[1]});
  found.grid = workspace.snapping().enabled ? workspace.snapping().grid : 0;
  return found;
}

}  // namespace

bool pasteInto(MainWindow& window, const ReadPart& read, PasteAt where, const QString& name, const QString& refusal) {
  Workspace& workspace = window.workspace();
  const std::optional<Landing> target = where == PasteAt::pointer ? std::optional(landingIn(window)) : std::nullopt;
  const auto shared = std::make_shared<tl::expected<Reading, Failures>>();
  const Edit edit = [shared, read, origin = workspace.document().pathOrigin(), space = workspace.camera().space(),
                     target](Draft& draft) -> Result<> {
    *shared = read(origin);
    if (!*shared) return {};
    return paste(draft.level, (*shared)->level, space, target).map([&](const Selection& pasted) {
      draft.selection = pasted;
    });
  };
  if (!workspace.document().applyToMany(name, edit)) return false;
  const auto& reading = *shared;
  if (!reading) {
    tell(&window, QMessageBox::Warning, refusal, listOf(reading.error()));
  } else if (!reading->warnings.empty()) {
    emit workspace.noticed(QString::fromStdString(describe(reading->warnings.front())));
  }
  return reading.has_value();
}

}  // namespace limen
