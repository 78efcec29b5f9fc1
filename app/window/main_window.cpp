#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/window/export_controller.h"
#include "app/window/external_change_handler.h"
#include "app/window/menus.h"
#include "app/window/welcome_page.h"
#include "editor/ui/dialogs/task_dialog.h"
#include "editor/ui/docks/assets_panel.h"
#include "editor/ui/docks/bookmarks_panel.h"
#include "editor/ui/docks/budget/budget_panel.h"
#include "editor/ui/docks/level_panel.h"
#include "editor/ui/docks/materials_panel.h"
#include "editor/ui/docks/portals_panel.h"
#include "editor/ui/docks/properties/properties_panel.h"
#include "editor/ui/viewport/viewport.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/drag_progress.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/shader_progress.h"
#include "editor/ui/widgets/tab_order.h"

namespace limen::app {

MainWindow::MainWindow()
    : views_(new ui::ViewportLayout(workspace_)),
      levelPanel_(new ui::LevelPanel(workspace_.document, workspace_.viewState)) {
  setWindowIcon(QIcon(":/icons/limen.svg"));
  new ui::TaskDialog(workspace_.document.tasks(), this);
  addCentre();
  files_.addCommands(commands_);
  addEditCommands(commands_, workspace_.document, workspace_.viewState);
  addGroupAndVisibilityCommands(commands_, workspace_.document, workspace_.viewState);
  addClipboardCommands(*this);
  addTransformCommands(commands_, workspace_.document, workspace_.toolState, [this] { return viewport().scope(); });
  addToolCommands(commands_, workspace_.document, workspace_.toolState);
  addPortalShapingCommands(commands_, workspace_.document);
  addAddMenuCommands(commands_, workspace_.document, workspace_.toolState);
  addAssetCommands(*this, *findChild<ui::Banner*>("assetBanner"));
  new ExportController(*this, *findChild<ui::Banner*>("exportBanner"));
  addPortalCommands(commands_, workspace_.document, workspace_.viewState, workspace_.toolState);
  addViewCommands(commands_, workspace_.document, workspace_.viewState);
  addPlayCommands(commands_, workspace_.document, workspace_.viewState, workspace_.playController);
  addLayoutCommands(commands_, *views_);
  addUpCommands(commands_, workspace_.document, workspace_.viewState, workspace_.status, *views_);
  addPreferenceCommands(*this);
  addWindowCommands();
  addHelpCommands(*this);
  welcome_ = new WelcomePage(*this);
  addDocks();
  addToolBars(*this);
  addToolPalette(*this);
  addMenus(*this);
  addStatusLine();

  for (const ui::Viewport* view : views_->viewports()) {
    connect(view, &ui::Viewport::contextMenuWanted, this,
            [this](const QPoint& place) { showContextMenu(*this, place, views_->landingUnderPointer()); });
    connect(view, &ui::Viewport::escaped, this, [this] {
      if (workspace_.toolState.tool().id() == "move") {
        workspace_.document.select({});
      } else {
        commands_["tool.move"]->trigger();
      }
    });
  }
  connect(&workspace_.document, &Document::replaced, commands_["tool.move"], &QAction::trigger);
  connect(&workspace_.document.file(), &DocumentFile::fileStateChanged, this, &MainWindow::showTitle);
  showTitle();

  // The title bar needs room too.
  resize(
      QSize(1440, 900).expandedTo(screen()->availableSize() * 0.7).boundedTo(screen()->availableSize() - QSize(8, 40)));
  firstLayout_ = saveState();
  const QSettings settings;
  restoreGeometry(settings.value("window/geometry").toByteArray());
  restoreState(settings.value("window/layout").toByteArray());
  views_->setFocus();
}

MainWindow::~MainWindow() {
  // The widgets refer to the workspace, which as a member would go before them.
  workspace_.playController.stopPlaying();
  for (QObject* part : std::array<QObject*, 6>{&document(), &document().file(), &status(), &playController(),
                                               &viewState(), &toolState()})
    part->blockSignals(true);
  delete findChild<QProgressDialog*>();
  delete welcome_;
  delete centralWidget();
  qDeleteAll(findChildren<QDockWidget*>());
}

ui::Viewport& MainWindow::viewport() { return views_->viewport(tools::Projection::perspective); }

void MainWindow::addCentre() {
  auto* aboutFile = new ui::Banner("fileBanner");
  auto* aboutAutosave = new ui::Banner("autosaveBanner");
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins({});
  layout->setSpacing(1);
  layout->addWidget(aboutFile);
  layout->addWidget(aboutAutosave);
  layout->addWidget(new ui::Banner("assetBanner"));
  layout->addWidget(new ui::Banner("exportBanner"));
  layout->addWidget(views_, 1);
  (new ExternalChangeHandler(workspace_.document, workspace_.status, *aboutFile))->setParent(aboutFile);
  connect(&files_.autosave(), &Autosave::failed, aboutAutosave, [aboutAutosave](const QString& cause) {
    aboutAutosave->say(tr("Autosave has failed, so save often.") + '\n' + cause, {{tr("Close")}});
  });
}

void MainWindow::addWindowCommands() {
  commands_.add({.id = "edit.rename",
                 .text = tr("Re&name"),
                 .icon = "pencil",
                 .shortcut = "F2",
                 .run =
                     [this] {
                       const Kind kind = workspace_.document.selection()[0].kind;
                       const bool isListed = kind != Kind::rule && kind != Kind::walk;
                       auto* dock = findChild<QDockWidget*>(isListed ? "levelDock" : "propertiesDock");
                       dock->show();
                       dock->raise();
                       isListed ? levelPanel_->renameSelected()
                                : dock->findChild<QWidget*>("id")->setFocus(Qt::ShortcutFocusReason);
                     },
                 .enabled =
                     [this] {
                       const Selection& selection = workspace_.document.selection();
                       return selection.size() == 1 && selection[0].kind != Kind::settings;
                     }});
  commands_.add({.id = "window.reset", .text = tr("&Reset Layout"), .run = [this] {
                   restoreState(firstLayout_);
                   views_->reset();
                 }});
  commands_.add({.id = "file.quit",
                 .text = tr("&Quit"),
                 .shortcut = "Ctrl+Q",
                 .run = [this] { close(); },
                 .when = ui::When::always});
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, Qt::DockWidgetArea area, QWidget* panel,
                                 const QList<QAction*>& tools) {
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  if (!tools.empty()) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->addActions(tools);
    for (QToolButton* button : bar->findChildren<QToolButton*>()) {
      if (button->defaultAction() && button->defaultAction()->menu()) button->setPopupMode(QToolButton::InstantPopup);
    }
    layout->addWidget(bar);
    panel->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(panel, &QWidget::customContextMenuRequested, this, [this, panel](const QPoint& place) {
      const auto* list = qobject_cast<QAbstractScrollArea*>(panel);
      showContextMenu(*this, (list ? list->viewport() : panel)->mapToGlobal(place));
    });
  }
  layout->addWidget(panel);
  page->setFocusProxy(panel);
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(name);
  dock->setWidget(page);
  addDockWidget(area, dock);
  connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
  connect(dock->toggleViewAction(), &QAction::toggled, this, [this, dock](bool isShown) {
    if (!isShown && dock->isFloating()) views_->setFocus();
  });
  return dock;
}

void MainWindow::bringUp(QDockWidget* dock, double leastShareOfHeight) {
  const int least = qRound(height() * leastShareOfHeight);
  const bool isLow = dock->isHidden() || dock->height() < least;
  dock->show();
  dock->raise();
  if (isLow && !dock->isFloating()) resizeDocks({dock}, {least}, Qt::Vertical);
  if (!workspace_.playController.playSession()) dock->widget()->setFocus();
}

void MainWindow::addDocks() {
  QMenu* add = makeAddMenu(*this);
  add->setIcon(ui::icon("plus-lg"));
  const auto tools = [this](const QStringList& ids) {
    QList<QAction*> actions;
    for (const QString& id : ids) actions << commands_[id];
    return actions;
  };
  QDockWidget* level =
      addDock("levelDock", tr("Level"), Qt::LeftDockWidgetArea, levelPanel_,
              QList{add->menuAction()} + tools({"edit.rename", "edit.duplicate", "edit.delete", "view.frame"}));
  QDockWidget* portals = addDock("portalsDock", tr("Portals"), Qt::LeftDockWidgetArea,
                                 new ui::PortalsPanel(workspace_.document, workspace_.viewState),
                                 tools({"portal.addPair", "portal.link", "portal.unlink", "portal.oneWay",
                                        "portal.goTo", "portal.goToOther", "portal.assignMasks"}));
  QDockWidget* properties = addDock("propertiesDock", tr("Properties"), Qt::RightDockWidgetArea,
                                    new ui::PropertiesPanel(workspace_.document));
  QDockWidget* budget =
      addDock("budgetDock", tr("Budget"), Qt::RightDockWidgetArea,
              new ui::BudgetPanel(workspace_.document, workspace_.viewState, workspace_.playController));
  addArtDocks(portals);
  addBookmarksDock(level);
  addAnalysisDocks(*this);
  addGameplayDocks(*this);
  portals->raise();
  if (screen()->size().height() < 900) {
    tabifyDockWidget(properties, budget);
    properties->raise();
  }
  const bool isNarrow = screen()->size().width() < 1440;
  resizeDocks({level, properties}, {isNarrow ? 220 : 270, isNarrow ? 305 : 330}, Qt::Horizontal);
  resizeDocks({level, portals, properties, budget}, {540, 280, 630, 190}, Qt::Vertical);
}

void MainWindow::addArtDocks(QDockWidget* neighbour) {
  const auto add = [&](const QString& name, const QString& title, QWidget* panel, const QStringList& tools) {
    QList<QAction*> actions;
    for (const QString& id : tools) actions << commands_[id];
    tabifyDockWidget(neighbour, addDock(name, title, Qt::LeftDockWidgetArea, panel, actions));
    panel->setContextMenuPolicy(Qt::DefaultContextMenu);
  };
  add("materialsDock", tr("Materials"), new ui::MaterialsPanel(workspace_.document, commands_),
      {"add.material", "material.apply", "material.edit", "material.copy", "material.delete"});
  add("assetsDock", tr("Assets"),
      new ui::AssetsPanel(workspace_.document, workspace_.toolState, workspace_.playController, workspace_.status,
                          commands_),
      {"add.model", "asset.folder", "asset.home"});
}

void MainWindow::addBookmarksDock(QDockWidget* neighbour) {
  auto* panel =
      new ui::BookmarksPanel(workspace_.document, workspace_.viewState, workspace_.status, *views_, commands_);
  QDockWidget* dock = addDock("bookmarksDock", tr("Bookmarks"), Qt::LeftDockWidgetArea, panel,
                              {commands_["bookmark.add"], commands_["bookmark.goTo"], commands_["bookmark.move"],
                               commands_["bookmark.rename"], commands_["bookmark.delete"]});
  // It has a menu of its own: bookmarks are no part of the selection.
  panel->setContextMenuPolicy(Qt::DefaultContextMenu);
  tabifyDockWidget(neighbour, dock);
  dock->hide();
  commands_.add({.id = "bookmark.list",
                 .text = tr("&Edit Bookmarks"),
                 .icon = "bookmarks",
                 .shortcut = "Ctrl+Shift+B",
                 .run = [dock, panel] {
                   dock->show();
                   dock->raise();
                   panel->setFocus();
                 }});
}

void MainWindow::addStatusLine() {
  auto* hint = new QLabel;
  hint->setObjectName("hint");
  hint->setTextFormat(Qt::PlainText);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->addWidget(hint, 1);
  const QString aboutCamera = tr("In a view, the right button looks round, W A S D fly, and the middle button pans");
  hint->setText(aboutCamera);
  connect(&workspace_.status, &ui::StatusMessages::hinted, hint,
          [hint, aboutCamera](const QString& text) { hint->setText(text.isEmpty() ? aboutCamera : text); });
  connect(&workspace_.status, &ui::StatusMessages::noticed, this,
          [this](const QString& message) { statusBar()->showMessage(message, 5000); });
  connect(&document(), &Document::refused, &status(), &ui::StatusMessages::noticed);
  statusBar()->addPermanentWidget(new ui::DragProgress(workspace_.document));
  statusBar()->addPermanentWidget(new ui::ShaderProgress(workspace_.viewState, workspace_.status));
}

void MainWindow::showTitle() {
  Document& document = workspace_.document;
  setWindowTitle(document.file().title().replace("[*]", "[*][*]") + "[*] — Limen");
  setWindowModified(document.file().isModified());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  event->setAccepted(event->key() == Qt::Key_Escape);
  if (event->isAccepted()) views_->setFocus();
}

bool MainWindow::focusNextPrevChild(bool next) {
  // Qt also comes here when the widget with the focus is hidden or disabled. The next one may be a text field.
  const QWidget* focused = focusWidget();
  if (focused && (!focused->isVisible() || !focused->isEnabled())) {
    views_->setFocus();
  } else {
    ui::passFocus(*this, next);
  }
  return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  workspace_.playController.stopPlaying();
  // If saving is slow, this event is ignored, and the window is closed again once the level is saved.
  const auto closeIfConfirmed = [this] { return isCloseConfirmed_ && close(); };
  if (!isCloseConfirmed_)
    files_.confirmDiscard([this, closeIfConfirmed] {
      isCloseConfirmed_ = true;
      QTimer::singleShot(0, this, closeIfConfirmed);
    });
  event->setAccepted(std::exchange(isCloseConfirmed_, false));
  if (!event->isAccepted()) return;
  files_.autosave().discard();
  QSettings settings;
  settings.setValue("window/geometry", saveGeometry());
  settings.setValue("window/layout", saveState());
}

}  // namespace limen::app
