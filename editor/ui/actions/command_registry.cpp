#include "editor/ui/actions/command_registry.h"

#include <QSettings>
#include <QShortcut>
#include <QWidget>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/live_line_edit.h"

namespace limen::ui {
namespace {

QString commandToolTip(const Command& command, const QAction& action) {
  QString tip = "<nobr><b>" + QString(command.text).remove('&').remove("…").toHtmlEscaped() + "</b>";
  if (!action.shortcut().isEmpty())
    tip += " &nbsp;" + action.shortcut().toString(QKeySequence::NativeText).toHtmlEscaped();
  return tip + "</nobr>" + (command.help.isEmpty() ? "" : "<br>" + command.help.toHtmlEscaped());
}

QString settingsKeyOf(const Command& command) { return "shortcuts/" + command.id; }

QList<QKeySequence> parseShortcuts(const QString& text) {
  QList<QKeySequence> keys = QKeySequence::listFromString(text);
  keys.removeIf([](const QKeySequence& key) { return key.toString().isEmpty(); });
  return keys;
}

/// Uses the shortcuts saved in QSettings, or else the command's defaults.
void loadShortcuts(const Command& command, QAction& action) {
  action.setShortcuts(parseShortcuts(QSettings().value(settingsKeyOf(command), command.shortcut).toString()));
  action.setToolTip(commandToolTip(command, action));
}

}  // namespace

CommandRegistry::CommandRegistry(Document& document, ViewState& viewState, PlayController& playController,
                                 QWidget& window)
    : document_(document), playController_(playController), window_(window) {
  const auto refreshAll = qOverload<>(&CommandRegistry::refresh);
  connect(&viewState, &ViewState::optionsChanged, this, refreshAll);
  connect(&playController, &PlayController::playChanged, this, refreshAll);
  connect(&playController, &PlayController::playChanged, this, &CommandRegistry::bindModifierShortcuts);
  connect(&document, &Document::selectionChanged, this, refreshAll);
  connect(&document.tasks(), &TaskRunner::finished, this, refreshAll);
  connect(&document, &Document::replaced, this, refreshAll);
  connect(&document.history(), &QUndoStack::indexChanged, this, refreshAll);
}

QAction* CommandRegistry::add(Command command) {
  auto* action = new QAction(icon(command.icon), command.text, this);
  action->setObjectName(command.id);
  loadShortcuts(command, *action);
  action->setStatusTip(command.help);
  action->setCheckable(command.checked != nullptr);
  action->setIconVisibleInMenu(!action->isCheckable());
  connect(action, &QAction::triggered, this, [this, action, run = command.run] {
    LiveLineEdit::finishTyping();
    // Committing the field's text may have started a task.
    document_.tasks().whenIdle(*this, [this, action, run] {
      if (action->isEnabled()) run();
      refresh();
    });
  });
  window_.addAction(action);
  items_.push_back({std::move(command), action});
  refresh(items_.back());
  return action;
}

const CommandRegistry::Item& CommandRegistry::itemFor(const QString& id) const {
  const auto found = std::ranges::find(items_, id, [](const Item& item) { return item.command.id; });
  if (found == items_.end()) qFatal("no command is called %s", qPrintable(id));
  return *found;
}

QAction* CommandRegistry::operator[](const QString& id) const { return itemFor(id).action; }

QList<QAction*> CommandRegistry::all() const {
  QList<QAction*> actions;
  for (const Item& item : items_) actions << item.action;
  return actions;
}

QList<QKeySequence> CommandRegistry::defaultShortcuts(const QAction& action) const {
  return parseShortcuts(itemFor(action.objectName()).command.shortcut);
}

bool CommandRegistry::canShareShortcut(const QAction& one, const QAction& other) const {
  const When first = itemFor(one.objectName()).command.when;
  const When second = itemFor(other.objectName()).command.when;
  return first != second && first != When::always && second != When::always;
}

void CommandRegistry::setShortcuts(QAction& action, const QList<QKeySequence>& keys) {
  const Command& command = itemFor(action.objectName()).command;
  if (keys == defaultShortcuts(action)) {
    QSettings().remove(settingsKeyOf(command));
  } else {
    QSettings().setValue(settingsKeyOf(command), QKeySequence::listToString(keys));
  }
  loadShortcuts(command, action);
  emit shortcutsChanged();
}

void CommandRegistry::resetShortcuts() {
  QSettings().remove("shortcuts");
  for (const Item& item : items_) loadShortcuts(item.command, *item.action);
  emit shortcutsChanged();
}

void CommandRegistry::bindModifierShortcuts() {
  for (QShortcut* old : std::exchange(modifierShortcuts_, {})) {
    old->setEnabled(false);
    old->deleteLater();
  }
  if (!playController_.playSession()) return;
  for (const auto& [command, action] : items_) {
    if (command.when != When::playing) continue;
    QList<QKeySequence> variants;
    for (const QKeySequence& keys : action->shortcuts()) {
      if (keys[0].keyboardModifiers() != Qt::NoModifier) continue;
      const Qt::Key key = keys[0].key();
      variants << (Qt::SHIFT | key) << (Qt::CTRL | key) << (Qt::CTRL | Qt::SHIFT | key);
    }
    modifierShortcuts_ << new QShortcut(&window_);
    modifierShortcuts_.last()->setKeys(variants);
    connect(modifierShortcuts_.last(), &QShortcut::activated, action, &QAction::trigger);
  }
}

void CommandRegistry::fill(QWidget& widget, const QStringList& ids) const {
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

void CommandRegistry::refresh() {
  for (const Item& item : items_) refresh(item);
}

void CommandRegistry::refresh(const Item& item) const {
  const Command& command = item.command;
  item.action->setEnabled((command.when != (playController_.playSession() ? When::editing : When::playing)) &&
                          (!command.enabled || command.enabled()));
  if (command.checked) item.action->setChecked(command.checked());
}

}  // namespace limen::ui
