#include "app/menus.h"

#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "app/main_window.h"

namespace limen {
namespace {

void addFileMenu(MainWindow& window) {
  QMenu* file = window.menuBar()->addMenu(QObject::tr("&File"));
  window.commands().fill(*file, {"file.new", "file.open"});
  QMenu* samples = file->addMenu(QObject::tr("Open Sa&mple"));
  QObject::connect(samples, &QMenu::aboutToShow, &window, [&window, samples] { window.files().fillSamples(*samples); });
  QMenu* recent = file->addMenu(QObject::tr("Open &Recent"));
  QObject::connect(recent, &QMenu::aboutToShow, &window, [&window, recent] { window.files().fillRecent(*recent); });
  window.commands().fill(*file, {"", "file.save", "file.saveAs", "", "file.quit"});
}

}  // namespace

QMenu* makeAddMenu(MainWindow& window) {
  auto* menu = new QMenu(QObject::tr("&Add"), &window);
  window.commands().fill(*menu, {"add.room", "add.box", "add.ramp", "add.stairs", "add.cylinder", "add.arch",
                                 "add.sphere", "add.cut", "", "add.crate", "add.light", "add.spawn", "", "add.portal",
                                 "portal.addPair", "", "add.space", "add.material"});
  return menu;
}

void addMenus(MainWindow& window) {
  const auto menu = [&](const QString& title, const QStringList& ids) {
    QMenu* added = window.menuBar()->addMenu(title);
    window.commands().fill(*added, ids);
    return added;
  };
  addFileMenu(window);
  menu(QObject::tr("&Edit"), {"edit.undo", "edit.redo", "", "edit.duplicate", "edit.rename", "edit.delete", "",
                              "edit.selectAll", "edit.selectNone"});
  window.menuBar()->addMenu(makeAddMenu(window));
  menu(QObject::tr("P&ortal"), {"portal.addPair", "", "portal.link", "portal.unlink", "portal.oneWay", "",
                                "portal.goTo", "portal.goToOther", "", "portal.assignMasks"});
  menu(QObject::tr("&View"),
       {"view.frame", "", "view.lit", "view.flat", "view.masks", "", "view.marks", "view.portalViews", "view.cutAway"});
  menu(QObject::tr("&Play"), {"play.spawn", "play.camera", "play.stop"});
  QMenu* docks = window.createPopupMenu();
  docks->setTitle(QObject::tr("&Window"));
  window.commands().fill(*docks, {"", "window.reset"});
  window.menuBar()->addMenu(docks);
  menu(QObject::tr("&Help"), {"help.about"});
}

void addToolBars(MainWindow& window) {
  QToolBar* bar = window.addToolBar(QObject::tr("Toolbar"));
  bar->setObjectName("mainToolBar");
  bar->setMovable(false);
  bar->setIconSize({18, 18});
  window.commands().fill(*bar, {"file.new", "file.open", "file.save", "", "edit.undo", "edit.redo", "", "view.lit",
                                "view.flat", "view.masks", "", "play.spawn", "play.camera", "play.stop"});
  static_cast<QToolButton*>(bar->widgetForAction(window.commands()["play.spawn"]))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void showContextMenu(MainWindow& window, const QPoint& globalPosition) {
  auto* menu = new QMenu(&window);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  window.commands().fill(*menu, {"portal.link", "portal.unlink", "portal.oneWay", "portal.goToOther", "", "view.frame",
                                 "edit.duplicate", "edit.rename", "edit.delete", "", "play.camera"});
  for (QAction* action : menu->actions()) {
    if (!action->isEnabled()) menu->removeAction(action);
  }
  QMenu* add = makeAddMenu(window);
  add->setParent(menu, add->windowFlags());
  menu->addMenu(add);
  menu->popup(globalPosition);
}

}  // namespace limen
