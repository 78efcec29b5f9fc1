#include "editor/ui/docks/properties/motion_slider.h"

#include <QLabel>

#include "editor/tools/motion/ghosts.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

MotionSlider::MotionSlider(Document& document, ViewState& viewState, PlayController& playController)
    : document_(document), viewState_(viewState), playController_(playController) {
  slider_->setObjectName("motionPreview");
  slider_->setRange(0, 200);
  slider_->setAccessibleName(tr("Preview the motion"));
  slider_->setToolTip(tr("Shows the motion in the viewports. The level does not change."));
  makeLayout<QHBoxLayout>(this, {new QLabel(tr("Preview")), {slider_, 1}}, {.margins = QMargins()});
  connect(slider_, &QSlider::valueChanged, this, &MotionSlider::preview);
  connect(&document, &Document::aboutToChange, this, [this] { slider_->setValue(0); });
  connect(&document, &Document::changed, this, &MotionSlider::refresh);
  connect(&document, &Document::selectionChanged, this, &MotionSlider::refresh);
  connect(&playController, &PlayController::playChanged, this, &MotionSlider::refresh);
  hide();
}

void MotionSlider::preview(int value) {
  // In play, the simulation sets the displacements.
  if (playController_.playSession()) return;
  const double fraction = static_cast<double>(value) / slider_->maximum();
  document_.scene().setDisplacements(document_.geometry(),
                                     tools::previewDisplacements(document_.level(), document_.selection(), fraction));
  emit viewState_.redrawRequested();
}

void MotionSlider::refresh() {
  slider_->setValue(0);
  slider_->setEnabled(!playController_.playSession());
  setVisible(tools::hasMotionToPreview(document_.level(), document_.selection()));
}

}  // namespace limen::ui
