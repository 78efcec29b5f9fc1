#include "editor/ui/docks/loops_panel.h"

#include <QScrollBar>

#include "editor/ui/docks/problems_panel.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

LoopsPanel::LoopsPanel(Document& document, ViewState& viewState, BackgroundChecker& checker)
    : document_(document), viewState_(viewState), checker_(checker) {
  setHeaderLabels({tr("One lap"), tr("From"), tr("Entrance portals")});
  setPlaceholder(tr("No path through portals leads back to its start."));
  connect(&checker, &BackgroundChecker::checked, this, &LoopsPanel::rebuild);
  const auto goTo = [this](QTreeWidgetItem* row) {
    const std::vector<Id> portals = checker_.loops().at(indexOfTopLevelItem(row)).portals;
    viewState_.reveal({Kind::portal, portals.front()});
    Selection selection;
    for (const Id& portal : portals) {
      if (document_.level().portals.contains(portal)) selection.push_back({Kind::portal, portal});
    }
    document_.select(std::move(selection));
  };
  connect(this, &QTreeWidget::itemClicked, this, goTo);
  connect(this, &QTreeWidget::itemActivated, this, goTo);
}

void LoopsPanel::rebuild() {
  const QIcon warning = iconOf(checks::Severity::warning);
  QList<QTreeWidgetItem*> rows;
  for (const checks::Loop& loop : checker_.loops()) {
    QStringList portals;
    for (const Id& portal : loop.portals) portals << QString::fromStdString(portal);
    const Id from = spaceOf(document_.level(), {Kind::portal, loop.portals.front()});
    auto* row = new QTreeWidgetItem(
        {QString::fromStdString(checks::describeLap(loop)), QString::fromStdString(from), portals.join(" → ")});
    row->setIcon(0, loop.scales() ? warning : icon("arrow-repeat"));
    if (loop.scales()) row->setToolTip(0, tr("Every lap scales the player again, without limit."));
    row->setToolTip(2, plainTip(row->text(2)));
    rows << row;
  }
  const int scroll = verticalScrollBar()->value();
  clear();
  addTopLevelItems(rows);
  for (const int column : {0, 1})
    setColumnWidth(column, std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + 16);
  verticalScrollBar()->setValue(scroll);
}

}  // namespace limen::ui
