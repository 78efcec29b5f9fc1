// Finding commands, and changing their keys and the window's colours.
#include <QMenuBar>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/ui/dialogs/command_palette.h"
#include "editor/ui/dialogs/shortcuts_dialog.h"
#include "editor/ui/widgets/theme.h"

namespace limen::app {

void addPreferenceCommands(MainWindow& window) {
  ui::CommandRegistry& commands = window.commands();
  const auto listed = [&window] { return ui::listCommands(window.commands(), *window.menuBar()); };
  commands.add({.id = "help.search",
                .text = QObject::tr("&Find a Command…"),
                .icon = "search",
                .shortcut = "Ctrl+P; F3",
                .run = [&window, listed] { (new ui::CommandPalette(listed(), window))->show(); }});
  commands.add({.id = "window.shortcuts",
                .text = QObject::tr("&Shortcuts…"),
                .icon = "keyboard",
                .help = QObject::tr("Lists every command's keys, and changes them."),
                .run = [&window, listed] {
                  auto* dialog = new ui::ShortcutsDialog(window.commands(), listed(), &window);
                  dialog->setAttribute(Qt::WA_DeleteOnClose);
                  dialog->open();
                }});
  const auto offer = [&](const QString& id, const QString& text, ui::Theme theme) {
    commands.add({.id = id,
                  .text = text,
                  .run = [theme] { ui::chooseTheme(theme); },
                  .checked = [theme] { return ui::themeInUse() == theme; },
                  .when = ui::When::always});
  };
  offer("theme.dark", QObject::tr("&Dark Theme"), ui::Theme::dark);
  offer("theme.light", QObject::tr("&Light Theme"), ui::Theme::light);
}

}  // namespace limen::app
