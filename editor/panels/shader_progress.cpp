#include "editor/panels/shader_progress.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "editor/viewport/workspace.h"

namespace limen {

ShaderProgress::ShaderProgress(Workspace& workspace) {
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
  connect(&workspace, &Workspace::frameDrawn, this, [this, label](const render::Drawn& drawn) {
    label->setText(tr("Compiling shaders: %1 to go").arg(drawn.stats.shadersMissing));
    setVisible(drawn.stats.shadersMissing > 0);
  });
  connect(cancel, &QToolButton::clicked, this, [&workspace] {
    ViewOptions options = workspace.viewOptions();
    options.mode = render::Mode::flat;
    workspace.setViewOptions(options);
    emit workspace.noticed(tr("The view is flat now. The View menu lights it again."));
  });
}

}  // namespace limen
