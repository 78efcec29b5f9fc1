#include "editor/ui/widgets/drag_progress.h"

#include <QLabel>
#include <QProgressBar>

#include "editor/document/delay_timer.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

DragProgress::DragProgress(Document& document) {
  auto* label = new QLabel(tr("Catching up with the drag · Esc: cancel"));
  auto* bar = new QProgressBar;
  bar->setRange(0, 0);
  bar->setFixedSize(80, label->sizeHint().height());
  makeLayout<QHBoxLayout>(this, {label, bar}, {.margins = QMargins()});
  hide();
  // Showing and hiding are both debounced, so that it does not flicker between drag steps.
  const auto toggle = [this] { setHidden(!isHidden()); };
  auto* timer = new DelayTimer(200, toggle, this);
  connect(&document.preview(), &DragPreview::compilingChanged, this,
          [this, timer](bool lags) { lags == isHidden() ? timer->start() : timer->stop(); });
}

}  // namespace limen::ui
