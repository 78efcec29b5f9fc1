#include "app/pasting.h"

#include "app/main_window.h"
#include "editor/edits/clippings.h"
#include "editor/panels/plain_text.h"
#include "editor/viewport/view_area.h"

namespace limen {
namespace {

Landing landingIn(MainWindow& window) {
  if (const std::optional<Landing> clicked = window.toolState().clickedPlace()) return *clicked;
  const Spot ahead = window.toolState().spotAhead();
  const double grid = window.toolState().snapping().enabled ? window.toolState().snapping().grid : 0;
  return window.views().landingUnderPointer().value_or(
      Landing{.space = ahead.space, .point = ahead.ground[3], .normal = ahead.ground[1], .grid = grid});
}

}  // namespace

void pasteInto(MainWindow& window, const ReadPart& read, PasteAt where, const QString& name, const QString& refusal,
               const std::function<void()>& onPasted) {
  const std::optional<Landing> target = where == PasteAt::pointer ? std::optional(landingIn(window)) : std::nullopt;
  const auto shared = std::make_shared<tl::expected<Reading, Failures>>();
  const Edit edit = [shared, read, origin = window.document().file().pathOrigin(),
                     space = window.viewState().camera().space(), target](Draft& draft) -> Result<> {
    *shared = read(origin);
    if (!*shared) return {};
    return paste(draft.level, (*shared)->level, space, target).map([&](const Selection& pasted) {
      draft.selection = pasted;
    });
  };
  window.document().history().applyToMany(name, edit, [&window, shared, refusal, onPasted] {
    const auto& reading = *shared;
    if (!reading) {
      tell(&window, QMessageBox::Warning, refusal, listOf(reading.error()));
    } else if (!reading->warnings.empty()) {
      emit window.status().noticed(QString::fromStdString(describe(reading->warnings.front())));
    }
    if (reading && onPasted) onPasted();
  });
}

}  // namespace limen
