// The docks that explain a level: its problems, map, unfolded plan, loops and cost.
#include <QDockWidget>
#include <QStatusBar>
#include <QToolButton>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/document/background_checker.h"
#include "editor/ui/docks/budget/budget_panel.h"
#include "editor/ui/docks/budget/worst_views_page.h"
#include "editor/ui/docks/loops_panel.h"
#include "editor/ui/docks/map_panel.h"
#include "editor/ui/docks/problems_panel.h"
#include "editor/ui/docks/unfolded_plan_panel.h"
#include "editor/ui/widgets/icons.h"

namespace limen::app {
namespace {

void addCostCommands(MainWindow& window) {
  auto* dock = window.findChild<QDockWidget*>("budgetDock");
  auto* budget = dock->findChild<ui::BudgetPanel*>();
  const auto turnTo = [&window, dock, budget](int page) {
    budget->setCurrentIndex(page);
    if (page != ui::BudgetPanel::kLimits) window.bringUp(dock, 0.42);
  };
  QObject::connect(budget, &QTabWidget::tabBarClicked, budget, turnTo);
  window.commands().add(
      {.id = "inspect.views",
       .text = QObject::tr("Tree of &Views"),
       .icon = "list-nested",
       .help = QObject::tr("What this frame draws through each portal, and why the others stay closed."),
       .run = [turnTo] { turnTo(ui::BudgetPanel::kViews); },
       .when = ui::When::always});
  window.commands().add({.id = "inspect.worstView",
                         .text = QObject::tr("Find the &Worst View"),
                         .icon = "binoculars",
                         .help = QObject::tr("Searches where a player can stand for the view that costs the most."),
                         .run = [turnTo, budget] {
                           turnTo(ui::BudgetPanel::kWorst);
                           budget->findChild<ui::WorstViewsPage*>()->search();
                         }});
}

void addProblemCount(MainWindow& window, BackgroundChecker& inspector) {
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
    const std::vector<checks::Problem>& problems = inspector.problems();
    const auto open = std::ranges::count(problems, false, &checks::Problem::isIntended);
    count->setIcon(open > 0 ? ui::iconOf(problems.front().severity)
                            : ui::icon(inspector.isUpToDate() ? "check2" : "hourglass-split"));
    count->setText(open > 1                 ? QObject::tr("%1 problems").arg(open)
                   : open == 1              ? QObject::tr("1 problem")
                   : inspector.isUpToDate() ? QObject::tr("No problems")
                                            : QObject::tr("Checking…"));
  };
  QObject::connect(&inspector, &BackgroundChecker::checked, count, recount);
  recount();
}

}  // namespace

void addAnalysisDocks(MainWindow& window) {
  auto* inspector = new BackgroundChecker(window.document(), &window.document());
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  QDockWidget* first = nullptr;
  const auto offer = [&](const QString& name, QWidget* panel, double share, ui::Command command) {
    QDockWidget* dock =
        window.addDock(name + "Dock", QString(command.text).remove('&'), Qt::BottomDockWidgetArea, panel);
    if (first) window.tabifyDockWidget(first, dock);
    first = first ? first : dock;
    dock->hide();
    command.id = "inspect." + name;
    command.when = ui::When::always;
    command.run = [&window, dock, share] { window.bringUp(dock, share); };
    window.commands().add(std::move(command));
  };
  offer("problems", new ui::ProblemsPanel(window.document(), window.viewState(), window.playController(), *inspector),
        0.27,
        {{},
         QObject::tr("&Problems"),
         "exclamation-triangle",
         "Ctrl+Shift+P",
         QObject::tr("What is wrong with the level, and its fixes.")});
  offer("map", new ui::MapPanel(window.document(), window.viewState(), window.playController(), window.status()), 0.4,
        {{}, QObject::tr("&Map"), "diagram-3", "Ctrl+M", QObject::tr("The spaces, and the links between them.")});
  offer("plan",
        new ui::UnfoldedPlanPanel(window.document(), window.viewState(), window.toolState(), window.playController(),
                                  window.status()),
        0.45,
        {{},
         QObject::tr("&Unfolded Plan"),
         "map",
         "Ctrl+U",
         QObject::tr("From above, with rooms where the player believes them to be.")});
  offer("loops", new ui::LoopsPanel(window.document(), window.viewState(), *inspector), 0.22,
        {{}, QObject::tr("&Loops"), "arrow-repeat", {}, QObject::tr("What one lap of each loop does to the player.")});
  addCostCommands(window);
  addProblemCount(window, *inspector);
}

}  // namespace limen::app
