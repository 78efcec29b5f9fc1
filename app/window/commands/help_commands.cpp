// The Help menu's commands, but for the search for a command.
#include <QApplication>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/ui/dialogs/manual_window.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

/// For what has the keyboard.
QString pageInQuestion(MainWindow& window) {
  static const std::map<QString, QString> pages{
      {"assetsDock", "art.md"},          {"bookmarksDock", "views.md"},   {"budgetDock", "inspecting.md"},
      {"levelDock", "organising.md"},    {"loopsDock", "inspecting.md"},  {"mapDock", "inspecting.md"},
      {"materialsDock", "art.md"},       {"planDock", "inspecting.md"},   {"portalsDock", "building.md"},
      {"problemsDock", "inspecting.md"}, {"propertiesDock", "format.md"}, {"rulesDock", "rules.md"},
      {"walksDock", "walks.md"}};
  if (window.playController().playSession()) return "play.md";
  for (const QObject* holder = QApplication::focusWidget(); holder; holder = holder->parent()) {
    if (const auto page = pages.find(holder->objectName()); page != pages.end()) return page->second;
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
                .text = QObject::tr("&Manual"),
                .icon = "book",
                .shortcut = "F1",
                .help = QObject::tr("Opens the manual at the page for the dock that you are in."),
                .run = [&] { showManual(window, pageInQuestion(window)); },
                .when = ui::When::always});
  commands.add({.id = "help.tutorial", .text = QObject::tr("&Tutorial"), .icon = "mortarboard", .run = [&] {
                  showManual(window, "tutorial.md");
                }});
  commands.add(
      {.id = "help.about", .text = QObject::tr("&About Limen"), .icon = "info-circle", .run = [&] {
         ui::showMessageBox(
             &window, QMessageBox::NoIcon, "Limen " + QCoreApplication::applicationVersion(),
             QObject::tr("A level editor for impossible spaces, under the MIT licence.\nIts icons include Bootstrap "
                         "Icons (MIT)."));
       }});
}

}  // namespace limen::app
