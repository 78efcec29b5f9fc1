// Lists a window's commands under their menu names, and ranks them against a search query.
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
  QString menu;  ///< such as "View › Layout"; empty if the command is in no menu
};

/// All menu items in menu order, registered or not, followed by the registered commands that are in no menu.
std::vector<ListedCommand> listCommands(const CommandRegistry& commands, const QMenuBar& menus);

/// Lower is better. No value unless every word of the query is in the command's name, menu, shortcuts or help.
std::optional<int> matchRank(const ListedCommand& command, const QString& query);

/// The action's text without mnemonics, ellipsis and shortcut suffix.
QString nameOf(const QAction& action);
/// In the platform's native notation.
QString shortcutsOf(const QAction& action);

}  // namespace limen::ui
