#include "app/window/paste.h"

#include "app/window/main_window.h"
#include "editor/edits/clipboard.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

SurfaceTarget landingIn(MainWindow& window) {
  if (const std::optional<SurfaceTarget> clicked = window.toolState().clickedPlace()) return *clicked;
  const ui::InsertionPoint ahead = window.toolState().spotAhead();
  const double grid = window.toolState().snapping().enabled ? window.toolState().snapping().grid : 0;
  return window.views().landingUnderPointer().value_or(
      SurfaceTarget{.space = ahead.space, .point = ahead.ground[3], .normal = ahead.ground[1], .grid = grid});
}

}  // namespace

void pasteInto(MainWindow& window, const ReadPart& read, PasteAt where, const QString& name, const QString& refusal,
               const std::function<void()>& onPasted) {
  const std::optional<SurfaceTarget> target =
      where == PasteAt::pointer ? std::optional(landingIn(window)) : std::nullopt;
  const auto shared = std::make_shared<tl::expected<io::ParsedLevel, io::Failures>>();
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
      ui::showMessageBox(&window, QMessageBox::Warning, refusal, ui::listOf(reading.error()));
    } else if (!reading->warnings.empty()) {
      emit window.status().noticed(QString::fromStdString(describe(reading->warnings.front())));
    }
    if (reading && onPasted) onPasted();
  });
}

}  // namespace limen::app
