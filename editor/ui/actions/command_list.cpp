#include "editor/ui/actions/command_list.h"

#include <QMenuBar>
#include <QRegularExpression>

#include "editor/ui/actions/command_registry.h"

namespace limen::ui {
namespace {

void listOnce(std::vector<ListedCommand>& list, QAction* action, const QString& menu) {
  if (std::ranges::count(list, action, &ListedCommand::action) == 0) list.push_back({action, nameOf(*action), menu});
}

void listMenu(std::vector<ListedCommand>& list, const QWidget& menu, const QStringList& path) {
  for (QAction* action : menu.actions()) {
    if (QMenu* inner = action->menu()) {
      // Some menus fill themselves only as they open.
      emit inner->aboutToShow();
      listMenu(list, *inner, path + QStringList(nameOf(*action)));
    } else if (!action->isSeparator() && !action->text().isEmpty()) {
      listOnce(list, action, path.join(" › "));
    }
  }
}

}  // namespace

std::vector<ListedCommand> listCommands(const CommandRegistry& commands, const QMenuBar& menus) {
  std::vector<ListedCommand> list;
  listMenu(list, menus, {});
  for (QAction* action : commands.all()) listOnce(list, action, {});
  return list;
}

std::optional<int> rankOf(const ListedCommand& command, const QString& query) {
  const QString spaced = " " + command.name;
  const QString rest = shortcutsOf(*command.action) + " " + command.action->statusTip();
  const QString whole = query.simplified();
  if (command.name.compare(whole, Qt::CaseInsensitive) == 0) return 0;
  int rank = command.name.startsWith(whole, Qt::CaseInsensitive) ? 1 : 2;
  for (const QString& word : whole.split(' ', Qt::SkipEmptyParts)) {
    if (spaced.contains(" " + word, Qt::CaseInsensitive)) continue;
    if (command.menu.contains(word, Qt::CaseInsensitive)) {
      rank += 2;
    } else if (command.name.contains(word, Qt::CaseInsensitive)) {
      rank += 3;
    } else if (rest.contains(word, Qt::CaseInsensitive)) {
      rank += 8;
    } else {
      return {};
    }
  }
  return rank;
}

QString nameOf(const QAction& action) {
  static const QRegularExpression mnemonic("&(.)");
  return action.text().section('\t', 0, 0).replace(mnemonic, "\\1").remove("…");
}

QString shortcutsOf(const QAction& action) {
  if (action.shortcuts().empty()) return action.text().section('\t', 1);
  return QKeySequence::listToString(action.shortcuts(), QKeySequence::NativeText);
}

}  // namespace limen::ui
