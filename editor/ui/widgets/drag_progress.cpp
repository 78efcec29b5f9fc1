#include "editor/ui/widgets/drag_progress.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>

#include "editor/document/document.h"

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
  // It follows late either way, so that it does not blink between two steps.
  auto* soon = new QTimer(this);
  soon->setSingleShot(true);
  soon->setInterval(200);
  connect(soon, &QTimer::timeout, this, [this] { setHidden(!isHidden()); });
  connect(&document.preview(), &DragPreview::lagChanged, this,
          [this, soon](bool lags) { lags == isHidden() ? soon->start() : soon->stop(); });
}

}  // namespace limen::ui
