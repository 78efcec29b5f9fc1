#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

#include "app/window/bake_controller.h"
#include "app/window/export_controller.h"
#include "app/window/external_change_handler.h"
#include "app/window/full_screen_play.h"
#include "app/window/linked_file_reloader.h"
#include "app/window/menus.h"
#include "app/window/prefab_controller.h"
#include "app/window/welcome_page.h"
#include "editor/ui/dialogs/task_dialog.h"
#include "editor/ui/docks/assets_panel.h"
#include "editor/ui/docks/bookmarks_panel.h"
#include "editor/ui/docks/budget/budget_panel.h"
#include "editor/ui/docks/materials_panel.h"
#include "editor/ui/docks/portals_panel.h"
#include "editor/ui/docks/prefabs_panel.h"
#include "editor/ui/docks/properties/properties_panel.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/drag_progress.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/shader_progress.h"
#include "editor/ui/widgets/tab_order.h"

namespace limen::app {

MainWindow::MainWindow()
    : viewports_(new ui::ViewportLayout(workspace_)),
      levelPanel_(new ui::LevelPanel(workspace_.document, workspace_.viewState)) {
  setWindowIcon(QIcon(":/icons/limen.svg"));
  new ui::TaskDialog(document().tasks(), this);
  addCentralWidget();
  files_.addCommands(commands_);
  addEditCommands(commands_, document(), viewState());
  addGroupAndVisibilityCommands(commands_, document(), viewState());
  addClipboardCommands(commands_, document(), status(), paste_);
  new PrefabController(document(), viewState(), status(), commands_, paste_, *this);
  new LinkedFileReloader(document(), status(), *findChild<ui::Banner*>("linkedFileBanner"));
  addEntityCommands(commands_, document(), *this);
  connect(&cameraMemory_, &CameraMemory::cameraRestored, viewports_, &ui::ViewportLayout::resyncCameras);
  addTransformCommands(commands_, document(), toolState(), [this] { return viewport().toolContext(); });
  addToolCommands(commands_, document(), toolState());
  addBrushCommands(commands_, document(), toolState(), *this);
  addFaceCommands(commands_, document(), toolState());
  addImportCommand(commands_, files_, document(), *this);
  addPortalShapingCommands(commands_, document());
  addIllusionCommands(commands_, document(), *this);
  addAddMenuCommands(commands_, document(), toolState());
  addMoverCommands(commands_, toolState());
  addAssetCommands(commands_, document(), toolState(), status(), *findChild<ui::Banner*>("assetBanner"));
  addLoadingProgress(*statusBar(), document().assets());
  auto* baker = new BakeController(document(), viewState(), playController(), status(), commands_);
  statusBar()->addPermanentWidget(baker);
  baker->hide();
  // Samples come without bake files. One that has bake settings is meant to be seen baked.
  connect(&files_, &FileController::sampleOpened, this, [this] {
    if (document().level().settings.bake != BakeSettings()) commands_["light.bake"]->trigger();
  });
  new ExportController(document(), status(), commands_, files_, *baker, *findChild<ui::Banner*>("exportBanner"));
  addPortalCommands(commands_, document(), viewState(), toolState());
  addViewCommands(commands_, document(), viewState());
  addPlayCommands(commands_, document(), viewState(), playController());
  new FullScreenPlay(playController(), commands_, *this);
  addLayoutCommands(commands_, *viewports_);
  addUpCommands(commands_, document(), viewState(), status(), *viewports_);
  addPreferenceCommands(*this);
  addWindowCommands();
  addHelpCommands(*this);
  welcome_ = new WelcomePage(files_, commands_, *this);
  connect(&document(), &Document::replaced, welcome_, &WelcomePage::dismiss);
  connect(&document().history(), &QUndoStack::indexChanged, welcome_, &WelcomePage::dismiss);
  connect(&playController(), &ui::PlayController::playChanged, welcome_, &WelcomePage::dismiss);
  connect(welcome_, &WelcomePage::dismissed, viewports_, qOverload<>(&QWidget::setFocus));
  addDocks();
  addToolBars(*this);
  addToolPalette(*this);
  addMenus(*this);
  setUpStatusBar();

  for (const ui::Viewport* viewport : viewports_->viewports()) {
    connect(viewport, &ui::Viewport::contextMenuRequested, this,
            [this](const QPoint& position) { showContextMenu(*this, position, viewports_->targetUnderPointer()); });
    connect(viewport, &ui::Viewport::escapePressed, this, [this] {
      if (toolState().tool().id() == "move") return document().select({});
      commands_["tool.move"]->trigger();
    });
  }
  connect(&document(), &Document::replaced, commands_["tool.move"], &QAction::trigger);
  connect(&document().file(), &DocumentFile::fileStateChanged, this, &MainWindow::updateTitle);
  updateTitle();

  // Leave room for the title bar.
  resize(
      QSize(1440, 900).expandedTo(screen()->availableSize() * 0.7).boundedTo(screen()->availableSize() - QSize(8, 40)));
  defaultLayout_ = saveState();
  const QSettings settings;
  restoreGeometry(settings.value("window/geometry").toByteArray());
  restoreState(settings.value("window/layout").toByteArray());
  viewports_->setFocus();
}

MainWindow::~MainWindow() {
  // The child widgets refer to workspace_, a member that is destroyed before them, so delete them first.
  playController().stopPlaying();
  for (QObject* source : std::array<QObject*, 6>{&document(), &document().file(), &status(), &playController(),
                                                 &viewState(), &toolState()})
    source->blockSignals(true);
  delete findChild<QProgressDialog*>();
  delete welcome_;
  delete findChild<BakeController*>();
  delete centralWidget();
  qDeleteAll(findChildren<QDockWidget*>());
}

void MainWindow::addCentralWidget() {
  auto* fileBanner = new ui::Banner("fileBanner");
  auto* autosaveBanner = new ui::Banner("autosaveBanner");
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins({});
  layout->setSpacing(1);
  layout->addWidget(fileBanner);
  layout->addWidget(autosaveBanner);
  layout->addWidget(new ui::Banner("linkedFileBanner"));
  layout->addWidget(new ui::Banner("assetBanner"));
  layout->addWidget(new ui::Banner("exportBanner"));
  layout->addWidget(viewports_, 1);
  (new ExternalChangeHandler(document(), status(), *fileBanner))->setParent(fileBanner);
  connect(&files_.autosave(), &Autosave::failed, autosaveBanner, [autosaveBanner](const QString& cause) {
    autosaveBanner->showMessage(tr("Autosave has failed, so save often.") + '\n' + cause, {{tr("Close")}});
  });
}

void MainWindow::addWindowCommands() {
  const Selection& selection = document().selection();
  const auto rename = [this, &selection] {
    const bool isInLevelTree =
        selection[0].kind != Kind::rule && selection[0].kind != Kind::walk && selection[0].kind != Kind::prefab;
    auto* dock = findChild<QDockWidget*>(isInLevelTree ? "levelDock" : "propertiesDock");
    dock->show();
    dock->raise();
    isInLevelTree ? levelPanel_->renameSelected() : dock->findChild<QWidget*>("id")->setFocus(Qt::ShortcutFocusReason);
  };
  commands_.add({.id = "edit.rename",
                 .text = tr("Re&name"),
                 .icon = "pencil",
                 .shortcut = "F2",
                 .run = rename,
                 .enabled = [&selection] { return selection.size() == 1 && selection[0].kind != Kind::settings; }});
  const auto find = [this] {
    showDock(findChild<QDockWidget*>("levelDock"), 0);
    auto* search = findChild<QLineEdit*>("levelSearch");
    search->setFocus();
    search->selectAll();
  };
  commands_.add({.id = "edit.find",
                 .text = tr("&Find"),
                 .icon = "search",
                 .shortcut = "Ctrl+F",
                 .help = tr("Filters the Level dock by name or kind."),
                 .run = find});
  commands_.add({.id = "window.reset", .text = tr("&Reset Layout"), .run = [this] {
                   restoreState(defaultLayout_);
                   viewports_->reset();
                 }});
  commands_.add({.id = "file.quit",
                 .text = tr("&Quit"),
                 .shortcut = "Ctrl+Q",
                 .run = [this] { close(); },
                 .when = ui::When::always});
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, Qt::DockWidgetArea area, QWidget* panel,
                                 const QStringList& tools) {
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  if (!tools.empty()) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    commands_.fill(*bar, tools);
    layout->addWidget(bar);
  }
  layout->addWidget(panel);
  page->setFocusProxy(panel);
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(name);
  dock->setWidget(page);
  addDockWidget(area, dock);
  connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
  connect(dock->toggleViewAction(), &QAction::toggled, this, [this, dock](bool isShown) {
    if (!isShown && dock->isFloating()) viewports_->setFocus();
  });
  return dock;
}

QDockWidget* MainWindow::addBottomDock(const QString& name, QWidget* panel, double minHeightFraction,
                                       ui::Command command, const QStringList& tools) {
  QDockWidget* dock = addDock(name, QString(command.text).remove('&'), Qt::BottomDockWidgetArea, panel, tools);
  if (auto* problems = findChild<QDockWidget*>("problemsDock"); problems != dock) tabifyDockWidget(problems, dock);
  dock->hide();
  command.when = ui::When::always;
  command.run = [this, dock, minHeightFraction] { showDock(dock, minHeightFraction); };
  commands_.add(std::move(command));
  return dock;
}

void MainWindow::showDock(QDockWidget* dock, double minHeightFraction) {
  const int minHeight = qRound(height() * minHeightFraction);
  const bool isTooShort = dock->isHidden() || dock->height() < minHeight;
  dock->show();
  dock->raise();
  if (isTooShort && !dock->isFloating()) resizeDocks({dock}, {minHeight}, Qt::Vertical);
  if (!playController().playSession()) dock->widget()->setFocus();
}

void MainWindow::addDocks() {
  QDockWidget* level = addDock("levelDock", tr("Level"), Qt::LeftDockWidgetArea, levelPanel_->withControls(),
                               {"edit.rename", "edit.duplicate", "edit.delete", "view.frame"});
  QMenu* add = makeAddMenu(*this);
  add->setIcon(ui::icon("plus-lg"));
  insertMenuButton(*level->findChild<QToolBar*>(), commands_["edit.rename"], *add);
  auto* portalsPanel = new ui::PortalsPanel(document(), viewState());
  QDockWidget* portals = addDock("portalsDock", tr("Portals"), Qt::LeftDockWidgetArea, portalsPanel,
                                 {"portal.addPair", "portal.link", "portal.unlink", "portal.oneWay", "portal.goTo",
                                  "portal.goToOther", "portal.assignMasks"});
  for (QWidget* panel : std::array<QWidget*, 2>{levelPanel_, portalsPanel}) {
    panel->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(panel, &QWidget::customContextMenuRequested, this, [this, panel](const QPoint& position) {
      const auto* list = qobject_cast<QAbstractScrollArea*>(panel);
      showContextMenu(*this, (list ? list->viewport() : panel)->mapToGlobal(position));
    });
  }
  QDockWidget* properties = addDock("propertiesDock", tr("Properties"), Qt::RightDockWidgetArea,
                                    new ui::PropertiesPanel(document(), viewState(), toolState(), playController()));
  QDockWidget* budget = addDock("budgetDock", tr("Budget"), Qt::RightDockWidgetArea,
                                new ui::BudgetPanel(document(), viewState(), playController()));
  auto* materials = new ui::MaterialsPanel(document(), toolState(), commands_);
  tabifyDockWidget(portals, addDock("materialsDock", tr("Materials"), Qt::LeftDockWidgetArea, materials->withControls(),
                                    {"add.material", "material.folder", "material.apply", "material.edit",
                                     "material.copy", "material.delete"}));
  auto* assets = new ui::AssetsPanel(document(), toolState(), playController(), status(), commands_);
  tabifyDockWidget(portals, addDock("assetsDock", tr("Assets"), Qt::LeftDockWidgetArea, assets,
                                    {"add.model", "asset.folder", "asset.home"}));
  addPrefabsDock(level);
  addBookmarksDock(level);
  addAnalysisDocks(*this);
  addGameplayDocks(*this);
  level->raise();
  portals->raise();
  if (screen()->size().height() < 900) {
    tabifyDockWidget(properties, budget);
    properties->raise();
  }
  const bool isNarrow = screen()->size().width() < 1440;
  resizeDocks({level, properties}, {isNarrow ? 220 : 270, isNarrow ? 305 : 330}, Qt::Horizontal);
  resizeDocks({level, portals, properties, budget}, {540, 280, 630, 190}, Qt::Vertical);
}

void MainWindow::addPrefabsDock(QDockWidget* neighbour) {
  auto* panel = new ui::PrefabsPanel(document());
  connect(panel, &ui::PrefabsPanel::placementRequested, findChild<PrefabController*>(), &PrefabController::place);
  QDockWidget* dock = addDock("prefabsDock", tr("Prefabs"), Qt::LeftDockWidgetArea, panel->withControls(),
                              {"prefab.make", "prefab.place", "prefab.save", "prefab.select"});
  tabifyDockWidget(neighbour, dock);
  commands_.add({.id = "prefab.list", .text = tr("&List the Prefabs"), .run = [this, dock] { showDock(dock, 0); }});
}

void MainWindow::addBookmarksDock(QDockWidget* neighbour) {
  auto* panel = new ui::BookmarksPanel(document(), viewState(), status(), *viewports_, commands_);
  QDockWidget* dock = addDock("bookmarksDock", tr("Bookmarks"), Qt::LeftDockWidgetArea, panel,
                              {"bookmark.add", "bookmark.goTo", "bookmark.move", "bookmark.rename", "bookmark.delete"});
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

void MainWindow::setUpStatusBar() {
  auto* hint = new QLabel;
  hint->setObjectName("hint");
  hint->setTextFormat(Qt::PlainText);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->addWidget(hint, 1);
  const QString cameraHint = tr("In a viewport, the right button looks round, W A S D fly, and the middle button pans");
  hint->setText(cameraHint);
  connect(&status(), &ui::StatusMessages::hintChanged, hint,
          [hint, cameraHint](const QString& text) { hint->setText(text.isEmpty() ? cameraHint : text); });
  connect(&status(), &ui::StatusMessages::messagePosted, this,
          [this](const QString& message) { statusBar()->showMessage(message, 5000); });
  connect(&document(), &Document::editAborted, &status(), &ui::StatusMessages::messagePosted);
  connect(&document().tasks(), &TaskRunner::started, statusBar(), &QStatusBar::clearMessage);
  statusBar()->addPermanentWidget(new ui::DragProgress(document()));
  statusBar()->addPermanentWidget(new ui::ShaderProgress(viewState(), status()));
}

void MainWindow::updateTitle() {
  setWindowTitle(document().file().title().replace("[*]", "[*][*]") + "[*] — Limen");
  setWindowModified(document().file().isModified());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  event->setAccepted(event->key() == Qt::Key_Escape);
  if (event->isAccepted()) viewports_->setFocus();
}

bool MainWindow::focusNextPrevChild(bool next) {
  // Qt also calls this when the focused widget is hidden or disabled. The focus must not then land in a text field.
  const QWidget* focused = focusWidget();
  if (focused && (!focused->isVisible() || !focused->isEnabled())) {
    viewports_->setFocus();
  } else {
    ui::moveFocus(*this, next);
  }
  return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  playController().stopPlaying();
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
