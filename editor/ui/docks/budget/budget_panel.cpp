#include "editor/ui/docks/budget/budget_panel.h"

#include <QFormLayout>
#include <QLabel>

#include "editor/document/delay_timer.h"
#include "editor/ui/docks/budget/view_tree_page.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/properties/property_form.h"

namespace limen::ui {
namespace {

QWidget* makeLimitsPage(Document& document, ViewState& viewState) {
  auto* page = new QWidget;
  auto* settings = new PropertyForm(document);
  settings->setEntries({Ref()}, "recursion.");

  auto* statsForm = new QFormLayout;
  statsForm->setVerticalSpacing(5);
  statsForm->setHorizontalSpacing(4);
  const auto addStat = [&](const QString& name, const QString& label, const QString& help) {
    auto* value = new QLabel("–");
    value->setObjectName(name);
    value->setToolTip(help);
    value->setAlignment(Qt::AlignRight);
    value->setMinimumWidth(page->fontMetrics().horizontalAdvance("000.0 ms"));
    auto* caption = new QLabel(label);
    caption->setMinimumWidth(caption->sizeHint().width());
    statsForm->addRow(caption, value);
    return value;
  };
  QLabel* views = addStat("views", QObject::tr("Views"), QObject::tr("Portal views in the last frame"));
  QLabel* deepest = addStat("deepest", QObject::tr("Deepest"), QObject::tr("The most portals on one sight line"));
  QLabel* calls = addStat("drawCalls", QObject::tr("Draw calls"), QObject::tr("In the last frame, including overlays"));
  QLabel* triangles =
      addStat("triangles", QObject::tr("Triangles"), QObject::tr("In the last frame, counted in every view"));
  QLabel* time = addStat("frameTime", QObject::tr("Frame"), QObject::tr("CPU and GPU time of the last frame"));

  // The labels are updated from a timer: repainting them during a frame would cost as much as the frame.
  auto latest = std::make_shared<std::pair<renderer::FrameStats, double>>();
  const auto showLatest = [=] {
    const auto& [stats, milliseconds] = *latest;
    views->setNum(stats.views);
    deepest->setNum(stats.deepest);
    calls->setNum(stats.drawCalls);
    triangles->setText(QString::number(stats.triangles));
    time->setText(QObject::tr("%1 ms").arg(milliseconds, 0, 'f', milliseconds < 100 ? 1 : 0));
  };
  auto* timer = new DelayTimer(120, showLatest, page);
  QObject::connect(&viewState, &ViewState::frameDrawn, page, [=](const renderer::FrameResult& frame, double duration) {
    *latest = {frame.stats, duration};
    if (!timer->isActive()) timer->start();
  });

  auto* layout = new QGridLayout(page);
  layout->setContentsMargins(8, 6, 8, 6);
  layout->setHorizontalSpacing(12);
  layout->addWidget(settings, 0, 0, Qt::AlignTop);
  layout->addLayout(statsForm, 0, 1, Qt::AlignTop);
  layout->setColumnStretch(0, 1);
  return page;
}

}  // namespace

BudgetPanel::BudgetPanel(Document& document, ViewState& viewState, PlayController& playController) {
  setDocumentMode(true);
  addTab(makeLimitsPage(document, viewState), tr("Limits"));
  addTab(new ViewTreePage(document, viewState), tr("Views"));
  addTab(new WorstViewsPage(document, viewState, playController), tr("Worst Views"));
}

}  // namespace limen::ui
