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
  window.commands().add({.id = "inspect.views",
                         .text = tr("Tree of &Views"),
                         .icon = "list-nested",
                         .help = tr("What this frame draws through each portal, and why the others stay closed."),
                         .run = [showPage] { showPage(ui::BudgetPanel::kViews); },
                         .when = ui::When::always});
  window.commands().add({.id = "inspect.worstView",
                         .text = tr("Find the &Worst View"),
                         .icon = "binoculars",
                         .help = tr("Searches the places where a player can stand for the most expensive view."),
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
  count->setToolTip(tr("Show the problems"));
  window.statusBar()->addPermanentWidget(count);
  QObject::connect(count, &QToolButton::clicked, window.commands()["inspect.problems"], &QAction::trigger);
  const auto updateCount = [count, &checker] {
    const std::vector<checks::Problem>& problems = checker.problems();
    const auto unresolved = std::ranges::count(problems, false, &checks::Problem::isIntended);
    count->setIcon(unresolved > 0 ? ui::iconOf(problems.front().severity)
                                  : ui::icon(checker.isUpToDate() ? "check2" : "hourglass-split"));
    count->setText(unresolved > 1         ? tr("%1 problems").arg(unresolved)
                   : unresolved == 1      ? tr("1 problem")
                   : checker.isUpToDate() ? tr("No problems")
                                          : tr("Checking…"));
  };
  QObject::connect(&checker, &BackgroundChecker::checked, count, updateCount);
  updateCount();
}

}  // namespace

void addAnalysisDocks(MainWindow& window) {
  Document& document = window.document();
  ui::ViewState& viewState = window.viewState();
  ui::PlayController& play = window.playController();
  auto* checker = new BackgroundChecker(document, &document);
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.addBottomDock("problemsDock", new ui::ProblemsPanel(document, viewState, play, *checker), 0.27,
                       {"inspect.problems", tr("&Problems"), "exclamation-triangle", "Ctrl+Shift+P",
                        tr("What is wrong with the level, and its fixes.")});
  window.addBottomDock(
      "mapDock", new ui::MapPanel(document, viewState, play, window.status()), 0.4,
      {"inspect.map", tr("&Map"), "diagram-3", "Ctrl+M", tr("The spaces, and the links between them.")});
  window.addBottomDock("planDock",
                       new ui::UnfoldedPlanPanel(document, viewState, window.toolState(), play, window.status()), 0.45,
                       {"inspect.plan", tr("&Unfolded Plan"), "map", "Ctrl+U",
                        tr("From above, with rooms where the player believes them to be.")});
  window.addBottomDock(
      "loopsDock", new ui::LoopsPanel(document, viewState, *checker), 0.22,
      {"inspect.loops", tr("&Loops"), "arrow-repeat", "", tr("What one lap of each loop does to the player.")});
  addBudgetCommands(window);
  addProblemCount(window, *checker);
}

}  // namespace limen::app
