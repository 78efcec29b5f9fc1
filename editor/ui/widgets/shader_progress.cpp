#include "editor/ui/widgets/shader_progress.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace limen::ui {

ShaderProgress::ShaderProgress(ViewState& viewState, StatusMessages& status) {
  auto* label = new QLabel;
  auto* cancel = new QToolButton;
  cancel->setText(tr("Cancel"));
  cancel->setToolTip(tr("Shows the level in flat colours instead."));
  // Or the status line would grow, and the views jump.
  cancel->setFixedHeight(label->sizeHint().height() + 2);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(label);
  layout->addWidget(cancel);
  hide();
  connect(&viewState, &ViewState::frameDrawn, this, [this, label](const renderer::FrameResult& drawn) {
    label->setText(tr("Compiling shaders: %1 to go").arg(drawn.stats.shadersMissing));
    setVisible(drawn.stats.shadersMissing > 0);
  });
  connect(cancel, &QToolButton::clicked, this, [&] {
    ViewOptions options = viewState.viewOptions();
    options.mode = renderer::Mode::flat;
    viewState.setViewOptions(options);
    emit status.noticed(tr("The view is flat now. The View menu lights it again."));
  });
}

}  // namespace limen::ui
