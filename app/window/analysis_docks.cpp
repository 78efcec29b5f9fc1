// The analysis docks: problems, map, unfolded plan and loops, and the Budget dock's commands.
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

void addBudgetCommands(MainWindow& window) {
  auto* dock = window.findChild<QDockWidget*>("budgetDock");
  auto* budget = dock->findChild<ui::BudgetPanel*>();
  const auto showPage = [&window, dock, budget](int page) {
    budget->setCurrentIndex(page);
    if (page != ui::BudgetPanel::kLimits) window.showDock(dock, 0.42);
  };
  QObject::connect(budget, &QTabWidget::tabBarClicked, budget, showPage);
  window.commands().add(
      {.id = "inspect.views",
       .text = QObject::tr("Tree of &Views"),
       .icon = "list-nested",
       .help = QObject::tr("What this frame draws through each portal, and why the others stay closed."),
       .run = [showPage] { showPage(ui::BudgetPanel::kViews); },
       .when = ui::When::always});
  window.commands().add(
      {.id = "inspect.worstView",
       .text = QObject::tr("Find the &Worst View"),
       .icon = "binoculars",
       .help = QObject::tr("Searches the places where a player can stand for the most expensive view."),
       .run = [showPage, budget] {
         showPage(ui::BudgetPanel::kWorst);
         budget->findChild<ui::WorstViewsPage*>()->search();
       }});
}

void addProblemCount(MainWindow& window, BackgroundChecker& checker) {
  auto* count = new QToolButton;
  count->setObjectName("problemCount");
  count->setAutoRaise(true);
  count->setFocusPolicy(Qt::NoFocus);
  count->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  count->setIconSize({14, 14});
  count->setToolTip(QObject::tr("Show the problems"));
  window.statusBar()->addPermanentWidget(count);
  QObject::connect(count, &QToolButton::clicked, window.commands()["inspect.problems"], &QAction::trigger);
  const auto updateCount = [count, &checker] {
    const std::vector<checks::Problem>& problems = checker.problems();
    const auto unresolved = std::ranges::count(problems, false, &checks::Problem::isIntended);
    count->setIcon(unresolved > 0 ? ui::iconOf(problems.front().severity)
                                  : ui::icon(checker.isUpToDate() ? "check2" : "hourglass-split"));
    count->setText(unresolved > 1         ? QObject::tr("%1 problems").arg(unresolved)
                   : unresolved == 1      ? QObject::tr("1 problem")
                   : checker.isUpToDate() ? QObject::tr("No problems")
                                          : QObject::tr("Checking…"));
  };
  QObject::connect(&checker, &BackgroundChecker::checked, count, updateCount);
  updateCount();
}

}  // namespace

void addAnalysisDocks(MainWindow& window) {
  auto* checker = new BackgroundChecker(window.document(), &window.document());
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  QDockWidget* first = nullptr;
  const auto addPanel = [&](const QString& name, QWidget* panel, double heightFraction, ui::Command command) {
    QDockWidget* dock =
        window.addDock(name + "Dock", QString(command.text).remove('&'), Qt::BottomDockWidgetArea, panel);
    if (first) window.tabifyDockWidget(first, dock);
    first = first ? first : dock;
    dock->hide();
    command.id = "inspect." + name;
    command.when = ui::When::always;
    command.run = [&window, dock, heightFraction] { window.showDock(dock, heightFraction); };
    window.commands().add(std::move(command));
  };
  addPanel("problems", new ui::ProblemsPanel(window.document(), window.viewState(), window.playController(), *checker),
           0.27,
           {{},
            QObject::tr("&Problems"),
            "exclamation-triangle",
            "Ctrl+Shift+P",
            QObject::tr("What is wrong with the level, and its fixes.")});
  addPanel("map", new ui::MapPanel(window.document(), window.viewState(), window.playController(), window.status()),
           0.4,
           {{}, QObject::tr("&Map"), "diagram-3", "Ctrl+M", QObject::tr("The spaces, and the links between them.")});
  addPanel("plan",
           new ui::UnfoldedPlanPanel(window.document(), window.viewState(), window.toolState(), window.playController(),
                                     window.status()),
           0.45,
           {{},
            QObject::tr("&Unfolded Plan"),
            "map",
            "Ctrl+U",
            QObject::tr("From above, with rooms where the player believes them to be.")});
  addPanel(
      "loops", new ui::LoopsPanel(window.document(), window.viewState(), *checker), 0.22,
      {{}, QObject::tr("&Loops"), "arrow-repeat", {}, QObject::tr("What one lap of each loop does to the player.")});
  addBudgetCommands(window);
  addProblemCount(window, *checker);
}

}  // namespace limen::app
