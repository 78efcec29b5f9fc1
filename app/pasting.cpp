#include "app/pasting.h"

#include "app/main_window.h"
#include "editor/edits/clippings.h"
#include "editor/panels/plain_text.h"
#include "editor/viewport/view_area.h"

namespace limen {
namespace {

Landing landingIn(MainWindow& window) {
  const Workspace& workspace = window.workspace();
  if (const std::optional<Landing> clicked = workspace.clickedPlace()) return *clicked;
  const Spot ahead = workspace.spotAhead();
  const double grid = workspace.snapping().enabled ? workspace.snapping().grid : 0;
  return window.views().landingUnderPointer().value_or(
      Landing{.space = ahead.space, .point = ahead.ground[3], .normal = ahead.ground[1], .grid = grid});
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
