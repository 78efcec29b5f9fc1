// Commands for the command palette, the shortcuts dialog and the theme.
#include <QMenuBar>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/ui/dialogs/command_palette.h"
#include "editor/ui/dialogs/shortcuts_dialog.h"
#include "editor/ui/widgets/theme.h"

namespace limen::app {

void addPreferenceCommands(MainWindow& window) {
  ui::CommandRegistry& commands = window.commands();
  const auto commandList = [&window] { return ui::listCommands(window.commands(), *window.menuBar()); };
  commands.add({.id = "help.search",
                .text = tr("&Find a Command…"),
                .icon = "search",
                .shortcut = "Ctrl+P; F3",
                .run = [&window, commandList] { (new ui::CommandPalette(commandList(), window))->show(); }});
  commands.add({.id = "window.shortcuts",
                .text = tr("&Shortcuts…"),
                .icon = "keyboard",
                .help = tr("Lists every command's keys, and changes them."),
                .run = [&window, commandList] {
                  auto* dialog = new ui::ShortcutsDialog(window.commands(), commandList(), &window);
                  dialog->setAttribute(Qt::WA_DeleteOnClose);
                  dialog->open();
                }});
  const auto addCommand = [&](const QString& id, const QString& text, ui::Theme theme) {
    commands.add({.id = id,
                  .text = text,
                  .run = [theme] { ui::applyAndSaveTheme(theme); },
                  .checked = [theme] { return ui::currentTheme() == theme; },
                  .when = ui::When::always});
  };
  addCommand("theme.dark", tr("&Dark Theme"), ui::Theme::dark);
  addCommand("theme.light", tr("&Light Theme"), ui::Theme::light);
}

}  // namespace limen::app
