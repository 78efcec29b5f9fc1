#include "app/window/menus.h"

#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "app/window/main_window.h"
#include "app/window/prefab_controller.h"
#include "editor/ui/docks/bookmarks_panel.h"
#include "editor/ui/widgets/icons.h"

namespace limen::app {
namespace {

void addFileMenu(MainWindow& window) {
  const ui::CommandRegistry& commands = window.commands();
  QMenu* file = window.menuBar()->addMenu(tr("&File"));
  const auto fillOnShow = [&](QMenu* menu, void (FileController::*fill)(QMenu&)) {
    QObject::connect(menu, &QMenu::aboutToShow, &window, [&window, menu, fill] { (window.files().*fill)(*menu); });
  };
  commands.fill(*file, {"file.new", "file.open"});
  fillOnShow(file->addMenu(tr("Open Sa&mple")), &FileController::fillSamples);
  fillOnShow(file->addMenu(tr("Open &Recent")), &FileController::fillRecent);
  commands.fill(*file, {"", "file.save", "file.saveAs", ""});
  fillOnShow(file->addMenu(ui::icon("clock-history"), tr("&Earlier Saves")), &FileController::fillEarlierSaves);
  commands.fill(*file, {"file.recover", "asset.locate", "", "file.import"});
  commands.fill(*file->addMenu(tr("E&xport")),
                {"export.gltf", "export.godot", "export.web", "export.zip", "", "export.json", "export.obj",
                 "export.fbx", "export.map", "", "export.holes"});
  commands.fill(*file, {"export.again", "export.browser", "", "file.quit"});
}

QMenu* makeLayoutMenu(MainWindow& window) {
  auto* menu = new QMenu(tr("La&yout"), &window);
  menu->setIcon(ui::icon("grid-1x2"));
  window.commands().fill(*menu, {"layout.perspective", "layout.top", "layout.front", "layout.side", "",
                                 "layout.splitTop", "layout.splitFront", "layout.splitSide", "", "layout.four"});
  return menu;
}

void addViewMenu(MainWindow& window) {
  const ui::CommandRegistry& commands = window.commands();
  QMenu* view = window.menuBar()->addMenu(tr("&View"));
  commands.fill(*view, {"view.frame", ""});
  view->addMenu(makeLayoutMenu(window));
  commands.fill(
      *view->addMenu(ui::icon("arrow-bar-up"), tr("&Up")),
      {"up.surface", "up.gravity", "", "up.plusX", "up.minusX", "up.plusY", "up.minusY", "up.plusZ", "up.minusZ"});
  QMenu* bookmarks = view->addMenu(ui::icon("bookmark"), tr("&Bookmarks"));
  const auto fillBookmarks = [&window, bookmarks] {
    bookmarks->clear();
    window.commands().fill(*bookmarks, {"bookmark.add", "bookmark.list", ""});
    window.findChild<ui::BookmarksPanel*>()->fillMenu(*bookmarks);
  };
  fillBookmarks();
  QObject::connect(bookmarks, &QMenu::aboutToShow, &window, fillBookmarks);
  commands.fill(*view, {"", "view.lit", "view.flat", "view.masks", "view.depth", "view.overdraw"});
  commands.fill(*view->addMenu(ui::icon("speedometer2"), tr("&Quality")),
                {"quality.automatic", "", "quality.low", "quality.medium", "quality.high"});
  commands.fill(*view, {"", "view.animate", "view.marks", "view.grid", "view.trail", "view.portalViews",
                        "view.portalPreview", "view.cutAway", "view.wireframe", "view.slice", "view.statistics"});
}

}  // namespace

QMenu* makeAddMenu(MainWindow& window) {
  auto* menu = new QMenu(tr("&Add"), &window);
  const ui::CommandRegistry& commands = window.commands();
  commands.fill(*menu, {"add.room", "add.box", "add.ramp", "add.stairs", "add.cylinder", "add.arch", "add.sphere",
                        "add.cut", "add.model", ""});
  commands.fill(*menu, {"add.crate", "add.ball", "add.light", "add.spot", "add.emitter", "add.groundFog", "add.spawn",
                        "add.probe", ""});
  commands.fill(*menu->addMenu(ui::icon("door-open"), tr("Door")),
                {"add.door.slidingUse", "add.door.slidingApproach", "add.door.slidingButton", "", "add.door.hingedUse",
                 "add.door.hingedApproach", "add.door.hingedButton"});
  commands.fill(*menu->addMenu(ui::icon("arrow-down-up"), tr("Lift")),
                {"add.lift.use", "add.lift.approach", "add.lift.button"});
  commands.fill(*menu, {"add.volume", "add.button", "add.plate", "", "add.portal", "portal.addPair", ""});
  commands.fill(*menu, {"add.space", "add.material", ""});
  window.findChild<PrefabController*>()->addMenuTo(*menu);
  addEntityMenu(*menu, commands, window.document(), window.toolState());
  return menu;
}

void insertMenuButton(QToolBar& bar, QAction* before, QMenu& menu) {
  bar.insertAction(before, menu.menuAction());
  static_cast<QToolButton*>(bar.widgetForAction(menu.menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

void addMenus(MainWindow& window) {
  const auto menu = [&](const QString& title, const QStringList& ids) {
    QMenu* added = window.menuBar()->addMenu(title);
    window.commands().fill(*added, ids);
    return added;
  };
  addFileMenu(window);
  menu(tr("&Edit"), {"edit.undo", "edit.redo", "", "edit.cut", "edit.copy", "edit.paste", "edit.pasteInPlace", "",
                     "edit.duplicate", "edit.repeat", "edit.rename", "edit.delete", "", "edit.selectAll",
                     "edit.selectSimilar", "edit.selectInside", "edit.selectNone", "edit.find"});
  addToolsMenu(window);
  window.menuBar()->addMenu(makeAddMenu(window));
  QMenu* shape =
      menu(tr("&Shape"), {"brush.convert", "brush.merge", "brush.intersect", "brush.hollow", "brush.scaleTop",
                          "brush.applyCut", "", "brush.bevel", "brush.mergeVertices", "", "brush.trim", ""});
  window.commands().fill(*shape->addMenu(tr("Mi&rror")), {"mirror.across", "mirror.vertical", "mirror.depth"});
  window.commands().fill(*shape->addMenu(tr("&Align")),
                         {"align.left", "align.middle", "align.right", "", "align.top", "align.height", "align.bottom",
                          "", "align.near", "align.depth", "align.far", "", "align.distribute"});
  QMenu* face = menu(
      tr("Fa&ce"), {"material.apply", "", "face.fit", "face.left", "face.right", "face.up", "face.down", "face.larger",
                    "face.smaller", "face.anticlockwise", "face.clockwise", "face.flipAcross", "face.flipDown"});
  window.commands().fill(*face->addMenu(tr("&Justify")), {"face.justifyLeft", "face.justifyRight", "face.justifyTop",
                                                          "face.justifyBottom", "face.centre"});
  window.commands().fill(*face, {"", "face.reset", "face.lock", "face.hide"});
  menu(tr("Or&ganise"), {"edit.group", "edit.ungroup", "", "edit.hide", "edit.showAll", "edit.isolate", "", "edit.lock",
                         "edit.unlockAll"});
  menu(tr("Prefa&b"), {"prefab.make", "prefab.twin", "prefab.add", "prefab.origin", "prefab.unpack", "",
                       "prefab.instanceOnly", "prefab.revert", "prefab.apply", "", "prefab.select", "prefab.list", "",
                       "prefab.place", "prefab.save", "prefab.embed"});
  QMenu* portal = menu(tr("P&ortal"), {"portal.newSpace", "portal.addPair", "", "portal.link", "portal.unlink",
                                       "portal.oneWay", "", "portal.flip", "portal.roll", "portal.matchSize",
                                       "portal.twoSided", "portal.frame", "portal.mirror"});
  window.commands().fill(*portal->addMenu(tr("Outli&ne")),
                         {"outline.rect", "outline.ellipse", "outline.arch", "outline.polygon"});
  portal->addSeparator();
  window.commands().fill(*portal->addMenu(ui::icon("magic"), tr("Illusions")),
                         {"illusion.pillar", "illusion.tunnel", "illusion.worldBox", "illusion.house"});
  window.commands().fill(*portal,
                         {"tool.mirror", "tool.wrap", "", "portal.goTo", "portal.goToOther", "", "portal.assignMasks"});
  menu(tr("&Light"), {"add.light", "add.spot", "", "light.bake", "light.bakeAll", "light.cancel", "", "light.showBake",
                      "light.settings", "light.clear"});
  menu(tr("&Rules"), {"rule.list", "rule.add", "rule.duplicate", "rule.delete", "", "add.volume", "add.button",
                      "add.plate", "", "rule.preview", "rule.endPreview"});
  addViewMenu(window);
  menu(tr("&Inspect"), {"inspect.problems", "inspect.map", "inspect.plan", "inspect.loops", "", "inspect.views",
                        "inspect.worstView", "view.depth", "view.overdraw"});
  menu(tr("&Play"), {"play.spawn",  "play.camera",    "play.stop", "play.fullScreen", "",
                     "play.pause",  "play.step",      "play.slow", "play.restart",    "",
                     "play.fly",    "play.colliders", "",          "walk.list",       "walk.keep",
                     "walk.playOn", "walk.watch",     "walk.test", "walk.render",     "walk.remove"});
  QMenu* docks = window.createPopupMenu();
  docks->setTitle(tr("&Window"));
  window.commands().fill(*docks, {"", "window.reset", "", "theme.dark", "theme.light", "", "window.shortcuts"});
  window.menuBar()->addMenu(docks);
  menu(tr("&Help"), {"help.manual", "help.tutorial", "help.search", "", "help.welcome", "help.about"});
}

void addToolBars(MainWindow& window) {
  QToolBar* bar = window.addToolBar(tr("Toolbar"));
  bar->setObjectName("mainToolBar");
  bar->setMovable(false);
  bar->setIconSize({18, 18});
  window.commands().fill(
      *bar, {"file.new", "file.open", "file.save", "", "edit.undo", "edit.redo", "", "view.lit", "view.flat",
             "view.masks", "view.animate", "", "play.spawn", "play.camera", "play.stop"});
  insertMenuButton(*bar, window.commands()["view.lit"], *makeLayoutMenu(window));
  static_cast<QToolButton*>(bar->widgetForAction(window.commands()["play.spawn"]))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

  QObject::connect(&window.playController(), &ui::PlayController::playChanged, bar, [&window, bar] {
    for (const char* id : {"play.pause", "play.step", "play.slow", "play.restart", "play.fly", "play.colliders"}) {
      bar->removeAction(window.commands()[id]);
      if (window.playController().playSession()) bar->addAction(window.commands()[id]);
    }
  });
}

void showContextMenu(MainWindow& window, const QPoint& globalPosition, const std::optional<SurfaceTarget>& clicked) {
  auto* menu = new QMenu(&window);
  window.toolState().setClickedSurface(clicked, *menu);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  window.commands().fill(*menu, {"portal.newSpace", "portal.link", "portal.unlink", "portal.oneWay", "portal.flip",
                                 "portal.roll", "portal.matchSize", "portal.mirror", "portal.goToOther", "",
                                 "view.frame", "edit.duplicate", "edit.rename", "edit.delete", ""});
  window.commands().fill(
      *menu, {"edit.cut", "edit.copy", "edit.paste", "", "edit.group", "edit.ungroup", "edit.hide", "edit.isolate",
              "edit.lock", "", "edit.selectSimilar", "prefab.make", "prefab.unpack", "", "rule.add", "play.camera"});
  if (qobject_cast<ui::Viewport*>(window.focusWidget())) window.commands().fill(*menu, {"up.surface", "bookmark.add"});
  for (QAction* action : menu->actions()) {
    if (!action->isEnabled()) menu->removeAction(action);
  }
  QMenu* add = makeAddMenu(window);
  add->setParent(menu, add->windowFlags());
  menu->addMenu(add);
  menu->popup(globalPosition);
}

}  // namespace limen::app
