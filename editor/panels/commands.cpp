#include "editor/panels/commands.h"

#include <QWidget>

#include "editor/panels/icons.h"
#include "editor/viewport/workspace.h"

namespace limen {
namespace {

QString tipOf(const Command& command, const QAction& action) {
  QString tip = "<nobr><b>" + QString(command.text).remove('&').remove("…").toHtmlEscaped() + "</b>";
  if (!action.shortcut().isEmpty())
    tip += " &nbsp;" + action.shortcut().toString(QKeySequence::NativeText).toHtmlEscaped();
  return tip + "</nobr>" + (command.help.isEmpty() ? "" : "<br>" + command.help.toHtmlEscaped());
}

}  // namespace

Commands::Commands(Workspace& workspace, QWidget& window) : workspace_(workspace), window_(window) {
  const auto refreshAll = qOverload<>(&Commands::refresh);
  connect(&workspace, &Workspace::optionsChanged, this, refreshAll);
  connect(&workspace, &Workspace::toolChanged, this, refreshAll);
  connect(&workspace, &Workspace::playChanged, this, refreshAll);
  connect(&workspace.document(), &Document::selectionChanged, this, refreshAll);
  connect(&workspace.document(), &Document::replaced, this, refreshAll);
  connect(&workspace.document().history(), &QUndoStack::indexChanged, this, refreshAll);
}

QAction* Commands::add(Command command) {
  auto* action = new QAction(icon(command.icon), command.text, this);
  action->setObjectName(command.id);
  if (!command.shortcut.isEmpty()) action->setShortcuts(QKeySequence::listFromString(command.shortcut));
  action->setToolTip(tipOf(command, *action));
  action->setStatusTip(command.help);
  action->setCheckable(command.checked != nullptr);
  action->setIconVisibleInMenu(!action->isCheckable());
  connect(action, &QAction::triggered, this, [this, run = command.run] {
    run();
    refresh();
  });
  window_.addAction(action);
  all_.push_back({std::move(command), action});
  refresh(all_.back());
  return action;
}

QAction* Commands::operator[](const QString& id) const {
  const auto found = std::ranges::find(all_, id, [](const Registered& entry) { return entry.command.id; });
  if (found == all_.end()) qFatal("no command is called %s", qPrintable(id));
  return found->action;
}

void Commands::fill(QWidget& widget, const QStringList& ids) const {
  for (const QString& id : ids) {
    if (id.isEmpty()) {
      auto* separator = new QAction(&widget);
      separator->setSeparator(true);
      widget.addAction(separator);
    } else {
      widget.addAction((*this)[id]);
    }
  }
}

void Commands::refresh() {
  for (const Registered& entry : all_) refresh(entry);
}

void Commands::refresh(const Registered& entry) const {
  const Command& command = entry.command;
  entry.action->setEnabled((command.duringPlay || !workspace_.playSession()) &&
                           (!command.enabled || command.enabled()));
  if (command.checked) entry.action->setChecked(command.checked());
}

}  // namespace limen
