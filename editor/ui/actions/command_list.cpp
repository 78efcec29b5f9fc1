#include "editor/ui/actions/command_list.h"

#include <QMenuBar>
#include <QRegularExpression>

#include "editor/ui/actions/command_registry.h"

namespace limen::ui {
namespace {

void appendUnlessListed(std::vector<ListedCommand>& list, QAction* action, const QString& menu) {
  if (std::ranges::count(list, action, &ListedCommand::action) == 0) list.push_back({action, nameOf(*action), menu});
}

void appendMenuItems(std::vector<ListedCommand>& list, const QWidget& menu, const QStringList& path) {
  for (QAction* action : menu.actions()) {
    if (QMenu* submenu = action->menu()) {
      // Some menus are populated only when they open.
      emit submenu->aboutToShow();
      appendMenuItems(list, *submenu, path + QStringList(nameOf(*action)));
    } else if (!action->isSeparator() && !action->text().isEmpty()) {
      appendUnlessListed(list, action, path.join(" › "));
    }
  }
}

}  // namespace

std::vector<ListedCommand> listCommands(const CommandRegistry& commands, const QMenuBar& menus) {
  std::vector<ListedCommand> list;
  appendMenuItems(list, menus, {});
  for (QAction* action : commands.all()) appendUnlessListed(list, action, {});
  return list;
}

std::optional<int> matchRank(const ListedCommand& command, const QString& query) {
  const QString paddedName = " " + command.name;
  const QString otherText = shortcutsOf(*command.action) + " " + command.action->statusTip();
  const QString phrase = query.simplified();
  if (command.name.compare(phrase, Qt::CaseInsensitive) == 0) return 0;
  int rank = command.name.startsWith(phrase, Qt::CaseInsensitive) ? 1 : 2;
  for (const QString& word : phrase.split(' ', Qt::SkipEmptyParts)) {
    if (paddedName.contains(" " + word, Qt::CaseInsensitive)) continue;
    if (command.menu.contains(word, Qt::CaseInsensitive)) {
      rank += 2;
    } else if (command.name.contains(word, Qt::CaseInsensitive)) {
      rank += 3;
    } else if (otherText.contains(word, Qt::CaseInsensitive)) {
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
