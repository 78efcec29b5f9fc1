// Everything that a window can be told to do, named as its menus name it.
#pragma once

#include <QString>
#include <optional>
#include <vector>

class QAction;
class QMenuBar;

namespace limen::ui {

class CommandRegistry;

struct ListedCommand {
  QAction* action;
  QString name;
  QString menu;  ///< such as "View › Layout"; empty for one that is in none
};

/// In the order of the menus, with their items that are no registered commands; then the commands in no menu.
std::vector<ListedCommand> listCommands(const CommandRegistry& commands, const QMenuBar& menus);

/// Lower is better. Nothing unless every word of the query is in its name, its menu, its shortcuts or its help.
std::optional<int> rankOf(const ListedCommand& command, const QString& query);

/// Without mnemonics, dots and what follows a tab.
QString nameOf(const QAction& action);
/// As the user's system writes them.
QString shortcutsOf(const QAction& action);

}  // namespace limen::ui
