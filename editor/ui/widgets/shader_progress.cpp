#include "editor/ui/widgets/shader_progress.h"

#include <QLabel>
#include <QToolButton>

#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

ShaderProgress::ShaderProgress(ViewState& viewState, StatusMessages& status) {
  auto* label = new QLabel;
  auto* cancel = new QToolButton;
  cancel->setText(tr("Cancel"));
  cancel->setToolTip(tr("Shows the level in flat colours instead."));
  // A taller button would grow the status bar and resize the viewports.
  cancel->setFixedHeight(label->sizeHint().height() + 2);
  makeLayout<QHBoxLayout>(this, {label, cancel}, {.margins = QMargins()});
  hide();
  connect(&viewState, &ViewState::frameDrawn, this, [this, label](const renderer::FrameResult& result) {
    label->setText(tr("Compiling shaders: %1 to go").arg(result.stats.shadersPending));
    setVisible(result.stats.shadersPending > 0);
  });
  connect(cancel, &QToolButton::clicked, this, [&] {
    ViewOptions options = viewState.viewOptions();
    options.mode = renderer::Mode::flat;
    viewState.setViewOptions(options);
    status.post(tr("Switched to flat shading. Use the View menu to turn lighting back on."));
  });
}

}  // namespace limen::ui
