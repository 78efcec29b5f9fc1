// The docks that explain a level: its problems, map, unfolded plan, loops and cost.
#include <QDockWidget>
#include <QStatusBar>
#include <QToolButton>

#include "app/main_window.h"
#include "app/menus.h"
#include "editor/document/inspector.h"
#include "editor/panels/budget_panel.h"
#include "editor/panels/icons.h"
#include "editor/panels/loops_panel.h"
#include "editor/panels/map_panel.h"
#include "editor/panels/plan_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/worst_views_page.h"

namespace limen {
namespace {

void addCostCommands(MainWindow& window) {
  auto* dock = window.findChild<QDockWidget*>("budgetDock");
  auto* budget = dock->findChild<BudgetPanel*>();
  const auto turnTo = [&window, dock, budget](int page) {
    budget->setCurrentIndex(page);
    if (page != BudgetPanel::kLimits) window.bringUp(dock, 0.42);
  };
  QObject::connect(budget, &QTabWidget::tabBarClicked, budget, turnTo);
  window.commands().add(
      {.id = "inspect.views",
       .text = QObject::tr("Tree of &Views"),
       .icon = "list-nested",
       .help = QObject::tr("What this frame draws through each portal, and why the others stay closed."),
       .run = [turnTo] { turnTo(BudgetPanel::kViews); },
       .when = When::always});
  window.commands().add({.id = "inspect.worstView",
                         .text = QObject::tr("Find the &Worst View"),
                         .icon = "binoculars",
                         .help = QObject::tr("Searches where a player can stand for the view that costs the most."),
                         .run = [turnTo, budget] {
                           turnTo(BudgetPanel::kWorst);
                           budget->findChild<WorstViewsPage*>()->search();
                         }});
}

void addProblemCount(MainWindow& window, Inspector& inspector) {
  auto* count = new QToolButton;
  count->setObjectName("problemCount");
  count->setAutoRaise(true);
  count->setFocusPolicy(Qt::NoFocus);
  count->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  count->setIconSize({14, 14});
  count->setToolTip(QObject::tr("Show the problems"));
  window.statusBar()->addPermanentWidget(count);
  QObject::connect(count, &QToolButton::clicked, window.commands()["inspect.problems"], &QAction::trigger);
  const auto recount = [count, &inspector] {
    const std::vector<Problem>& problems = inspector.problems();
    const auto open = std::ranges::count(problems, false, &Problem::isIntended);
    count->setIcon(open > 0 ? iconOf(problems.front().severity)
                            : icon(inspector.isUpToDate() ? "check2" : "hourglass-split"));
    count->setText(open > 1                 ? QObject::tr("%1 problems").arg(open)
                   : open == 1              ? QObject::tr("1 problem")
                   : inspector.isUpToDate() ? QObject::tr("No problems")
                                            : QObject::tr("Checking…"));
  };
  QObject::connect(&inspector, &Inspector::checked, count, recount);
  recount();
}

}  // namespace

void addInspection(MainWindow& window) {
  auto* inspector = new Inspector(window.document(), &window.document());
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  QDockWidget* first = nullptr;
  const auto offer = [&](const QString& name, QWidget* panel, double share, Command command) {
    QDockWidget* dock =
        window.addDock(name + "Dock", QString(command.text).remove('&'), Qt::BottomDockWidgetArea, panel);
    if (first) window.tabifyDockWidget(first, dock);
    first = first ? first : dock;
    dock->hide();
    command.id = "inspect." + name;
    command.when = When::always;
    command.run = [&window, dock, share] { window.bringUp(dock, share); };
    window.commands().add(std::move(command));
  };
  offer("problems", new ProblemsPanel(window.document(), window.viewState(), window.playController(), *inspector), 0.27,
        {{},
         QObject::tr("&Problems"),
         "exclamation-triangle",
         "Ctrl+Shift+P",
         QObject::tr("What is wrong with the level, and its fixes.")});
  offer("map", new MapPanel(window.document(), window.viewState(), window.playController(), window.status()), 0.4,
        {{}, QObject::tr("&Map"), "diagram-3", "Ctrl+M", QObject::tr("The spaces, and the links between them.")});
  offer("plan",
        new PlanPanel(window.document(), window.viewState(), window.toolState(), window.playController(),
                      window.status()),
        0.45,
        {{},
         QObject::tr("&Unfolded Plan"),
         "map",
         "Ctrl+U",
         QObject::tr("From above, with rooms where the player believes them to be.")});
  offer("loops", new LoopsPanel(window.document(), window.viewState(), *inspector), 0.22,
        {{}, QObject::tr("&Loops"), "arrow-repeat", {}, QObject::tr("What one lap of each loop does to the player.")});
  addCostCommands(window);
  addProblemCount(window, *inspector);
}

}  // namespace limen
