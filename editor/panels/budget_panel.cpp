#include "editor/panels/budget_panel.h"

#include <QFormLayout>
#include <QLabel>
#include <QTimer>

#include "editor/panels/property_form.h"
#include "editor/viewport/workspace.h"

namespace limen {

BudgetPanel::BudgetPanel(Workspace& workspace, QWidget* parent) : QScrollArea(parent) {
  auto* settings = new PropertyForm(workspace.document());
  settings->setEntries({Ref()}, "recursion.");

  auto* figures = new QFormLayout;
  figures->setVerticalSpacing(5);
  figures->setHorizontalSpacing(4);
  const auto figure = [&](const QString& name, const QString& label, const QString& help) {
    auto* value = new QLabel("–");
    value->setObjectName(name);
    value->setToolTip(help);
    value->setAlignment(Qt::AlignRight);
    value->setMinimumWidth(fontMetrics().horizontalAdvance("00.0 ms"));
    auto* caption = new QLabel(label);
    caption->setMinimumWidth(caption->sizeHint().width());
    figures->addRow(caption, value);
    return value;
  };
  QLabel* views = figure("views", tr("Views"), tr("Portal views in the last frame"));
  QLabel* deepest = figure("deepest", tr("Deepest"), tr("The most portals on one sight line"));
  QLabel* calls = figure("drawCalls", tr("Draw calls"), tr("In the last frame, the editor's marks included"));
  QLabel* triangles = figure("triangles", tr("Triangles"), tr("In the last frame, counted in every view"));
  QLabel* time = figure("frameTime", tr("Frame"), tr("From planning the last frame until the GPU finished it"));

  // The figures follow a moment later: repainting them in the middle of a frame would cost as much as the frame.
  auto latest = std::make_shared<std::pair<render::Stats, double>>();
  auto* soon = new QTimer(this);
  soon->setSingleShot(true);
  soon->setInterval(120);
  connect(&workspace, &Workspace::frameDrawn, this, [=](const render::Stats& stats, double milliseconds) {
    *latest = {stats, milliseconds};
    if (!soon->isActive()) soon->start();
  });
  connect(soon, &QTimer::timeout, this, [=] {
    const auto& [stats, milliseconds] = *latest;
    views->setNum(stats.views);
    deepest->setNum(stats.deepest);
    calls->setNum(stats.drawCalls);
    triangles->setText(QString::number(stats.triangles));
    time->setText(tr("%1 ms").arg(milliseconds, 0, 'f', 1));
  });

  auto* page = new QWidget;
  auto* layout = new QGridLayout(page);
  layout->setContentsMargins(8, 6, 8, 6);
  layout->setHorizontalSpacing(12);
  layout->addWidget(settings, 0, 0, Qt::AlignTop);
  layout->addLayout(figures, 0, 1, Qt::AlignTop);
  layout->setColumnStretch(0, 1);
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
}

}  // namespace limen
