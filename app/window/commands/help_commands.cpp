// The Help menu's commands: manual, tutorial and about.
#include <QApplication>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/ui/dialogs/manual_window.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

/// The manual page for play mode, or for the dock that has the keyboard focus.
QString contextHelpPage(MainWindow& window) {
  static const std::map<QString, QString> pages{
      {"assetsDock", "art.md"},       {"bookmarksDock", "viewports.md"}, {"budgetDock", "inspecting.md"},
      {"levelDock", "organising.md"}, {"prefabsDock", "prefabs.md"},     {"loopsDock", "inspecting.md"},
      {"mapDock", "inspecting.md"},   {"materialsDock", "art.md"},       {"planDock", "inspecting.md"},
      {"portalsDock", "building.md"}, {"problemsDock", "inspecting.md"}, {"propertiesDock", "format.md"},
      {"rulesDock", "rules.md"},      {"walksDock", "walks.md"}};
  if (window.playController().playSession()) return "play.md";
  for (const QObject* ancestor = QApplication::focusWidget(); ancestor; ancestor = ancestor->parent()) {
    if (const auto page = pages.find(ancestor->objectName()); page != pages.end()) return page->second;
  }
  return "editor.md";
}

void showManual(MainWindow& window, const QString& page) {
  auto* manual = static_cast<ui::ManualWindow*>(window.findChild<QWidget*>("manual"));
  if (!manual) manual = new ui::ManualWindow(&window);
  manual->showPage(page);
  manual->raise();
  manual->activateWindow();
}

}  // namespace

void addHelpCommands(MainWindow& window) {
  ui::CommandRegistry& commands = window.commands();
  commands.add({.id = "help.manual",
                .text = tr("&Manual"),
                .icon = "book",
                .shortcut = "F1",
                .help = tr("Opens the manual at the page for the dock that you are in."),
                .run = [&] { showManual(window, contextHelpPage(window)); },
                .when = ui::When::always});
  commands.add({.id = "help.tutorial", .text = tr("&Tutorial"), .icon = "mortarboard", .run = [&] {
                  showManual(window, "tutorial.md");
                }});
  const auto showAbout = [&] {
    ui::showMessageBox(&window, QMessageBox::NoIcon, "Limen " + QCoreApplication::applicationVersion(),
                       tr("A level editor for impossible spaces, under the MIT licence.\n"
                          "Its icons include Bootstrap Icons (MIT)."));
  };
  commands.add({.id = "help.about", .text = tr("&About Limen"), .icon = "info-circle", .run = showAbout});
}

}  // namespace limen::app
