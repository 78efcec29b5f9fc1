#include "editor/ui/widgets/drag_progress.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace limen::ui {

DragProgress::DragProgress(Document& document) {
  auto* label = new QLabel(tr("Catching up with the drag · Esc: cancel"));
  auto* bar = new QProgressBar;
  bar->setRange(0, 0);
  bar->setFixedSize(80, label->sizeHint().height());
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(label);
  layout->addWidget(bar);
  hide();
  // Showing and hiding are both debounced, so that it does not flicker between drag steps.
  auto* timer = new QTimer(this);
  timer->setSingleShot(true);
  timer->setInterval(200);
  connect(timer, &QTimer::timeout, this, [this] { setHidden(!isHidden()); });
  connect(&document.preview(), &DragPreview::compilingChanged, this,
          [this, timer](bool lags) { lags == isHidden() ? timer->start() : timer->stop(); });
}

}  // namespace limen::ui
