// Finding commands, and changing their keys and the window's colours.
#include <QMenuBar>

#include "app/main_window.h"
#include "app/menus.h"
#include "editor/panels/command_search.h"
#include "editor/panels/shortcuts_dialog.h"
#include "editor/panels/theme.h"

namespace limen {

void addHabitCommands(MainWindow& window) {
  Commands& commands = window.commands();
  const auto listed = [&window] { return listCommands(window.commands(), *window.menuBar()); };
  commands.add({.id = "help.search",
                .text = QObject::tr("&Find a Command…"),
                .icon = "search",
                .shortcut = "Ctrl+P; F3",
                .run = [&window, listed] { (new CommandSearch(listed(), window))->show(); }});
  commands.add({.id = "window.shortcuts",
                .text = QObject::tr("&Shortcuts…"),
                .icon = "keyboard",
                .help = QObject::tr("Lists every command's keys, and changes them."),
                .run = [&window, listed] {
                  auto* dialog = new ShortcutsDialog(window.commands(), listed(), &window);
                  dialog->setAttribute(Qt::WA_DeleteOnClose);
                  dialog->open();
                }});
  const auto offer = [&](const QString& id, const QString& text, Theme theme) {
    commands.add({.id = id,
                  .text = text,
                  .run = [theme] { chooseTheme(theme); },
                  .checked = [theme] { return themeInUse() == theme; },
                  .when = When::always});
  };
  offer("theme.dark", QObject::tr("&Dark Theme"), Theme::dark);
  offer("theme.light", QObject::tr("&Light Theme"), Theme::light);
}

}  // namespace limen
