#include "app/window/paste_controller.h"

#include "editor/edits/clipboard.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {

SurfaceTarget PasteController::targetSurface() const {
  if (const std::optional<SurfaceTarget> clicked = toolState_.clickedSurface()) return *clicked;
  const ui::InsertionPoint ahead = toolState_.insertionPointAhead();
  const double grid = toolState_.snapping().enabled ? toolState_.snapping().grid : 0;
  return viewports_.targetUnderPointer().value_or(
      SurfaceTarget{.space = ahead.space, .point = ahead.groundPose[3], .normal = ahead.groundPose[1], .grid = grid});
}

void PasteController::paste(const ClippingReader& read, PasteAt where, const QString& name, const QString& errorTitle,
                            const std::function<void()>& onPasted, const std::optional<ClipboardSource>& cut) {
  const auto target = where == PasteAt::pointer ? std::optional(targetSurface()) : std::nullopt;
  const auto readResult = std::make_shared<tl::expected<io::ParsedLevel, io::Failures>>();
  const Edit edit = [readResult, read, origin = document_.file().pathOrigin(),
                     space = toolState_.insertionPointAhead().space, target, cut](Draft& draft) -> Result<> {
    *readResult = read(origin);
    if (!*readResult) return {};
    return edits::paste(draft.level, (*readResult)->level, space, target, cut ? &*cut : nullptr)
        .map([&](const Selection& pasted) { draft.selection = pasted; });
  };
  document_.history().applyInBackground(name, edit, [this, readResult, errorTitle, onPasted] {
    const auto& parsed = *readResult;
    if (!parsed) {
      ui::showMessageBox(viewports_.window(), QMessageBox::Warning, errorTitle, ui::formatFailures(parsed.error()));
    } else if (!parsed->warnings.empty()) {
      status_.post(QString::fromStdString(describe(parsed->warnings.front())));
    }
    if (parsed && onPasted) onPasted();
  });
}

}  // namespace limen::app
