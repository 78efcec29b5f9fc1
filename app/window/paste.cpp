#include "app/window/paste.h"

#include "app/window/main_window.h"
#include "editor/edits/clipboard.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

SurfaceTarget pasteTarget(MainWindow& window) {
  if (const std::optional<SurfaceTarget> clicked = window.toolState().clickedSurface()) return *clicked;
  const ui::InsertionPoint ahead = window.toolState().insertionPointAhead();
  const double grid = window.toolState().snapping().enabled ? window.toolState().snapping().grid : 0;
  return window.views().targetUnderPointer().value_or(
      SurfaceTarget{.space = ahead.space, .point = ahead.groundPose[3], .normal = ahead.groundPose[1], .grid = grid});
}

}  // namespace

void pasteInto(MainWindow& window, const ClippingReader& read, PasteAt where, const QString& name,
               const QString& errorTitle, const std::function<void()>& onPasted) {
  const auto target = where == PasteAt::pointer ? std::optional(pasteTarget(window)) : std::nullopt;
  const auto readResult = std::make_shared<tl::expected<io::ParsedLevel, io::Failures>>();
  const Edit edit = [readResult, read, origin = window.document().file().pathOrigin(),
                     space = window.viewState().camera().space(), target](Draft& draft) -> Result<> {
    *readResult = read(origin);
    if (!*readResult) return {};
    return paste(draft.level, (*readResult)->level, space, target).map([&](const Selection& pasted) {
      draft.selection = pasted;
    });
  };
  window.document().history().applyInBackground(name, edit, [&window, readResult, errorTitle, onPasted] {
    const auto& parsed = *readResult;
    if (!parsed) {
      ui::showMessageBox(&window, QMessageBox::Warning, errorTitle, ui::formatFailures(parsed.error()));
    } else if (!parsed->warnings.empty()) {
      window.showStatus(QString::fromStdString(describe(parsed->warnings.front())));
    }
    if (parsed && onPasted) onPasted();
  });
}

}  // namespace limen::app
