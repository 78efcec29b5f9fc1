#include "editor/ui/actions/command_registry.h"

#include <QSettings>
#include <QShortcut>
#include <QWidget>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/live_line_edit.h"

namespace limen::ui {
namespace {

QString tipOf(const Command& command, const QAction& action) {
  QString tip = "<nobr><b>" + QString(command.text).remove('&').remove("…").toHtmlEscaped() + "</b>";
  if (!action.shortcut().isEmpty())
    tip += " &nbsp;" + action.shortcut().toString(QKeySequence::NativeText).toHtmlEscaped();
  return tip + "</nobr>" + (command.help.isEmpty() ? "" : "<br>" + command.help.toHtmlEscaped());
}

QString settingOf(const Command& command) { return "shortcuts/" + command.id; }

QList<QKeySequence> keysIn(const QString& text) {
  QList<QKeySequence> keys = QKeySequence::listFromString(text);
  keys.removeIf([](const QKeySequence& key) { return key.toString().isEmpty(); });
  return keys;
}

/// The user's keys, or else the command's own.
void bindKeys(const Command& command, QAction& action) {
  action.setShortcuts(keysIn(QSettings().value(settingOf(command), command.shortcut).toString()));
  action.setToolTip(tipOf(command, action));
}

}  // namespace

CommandRegistry::CommandRegistry(Document& document, ViewState& viewState, PlayController& playController,
                                 QWidget& window)
    : document_(document), viewState_(viewState), playController_(playController), window_(window) {
  const auto refreshAll = qOverload<>(&CommandRegistry::refresh);
  connect(&viewState, &ViewState::optionsChanged, this, refreshAll);
  connect(&playController, &PlayController::playChanged, this, refreshAll);
  connect(&playController, &PlayController::playChanged, this, &CommandRegistry::bindWithHeldKeys);
  connect(&document, &Document::selectionChanged, this, refreshAll);
  connect(&document.tasks(), &TaskRunner::finished, this, refreshAll);
  connect(&document, &Document::replaced, this, refreshAll);
  connect(&document.history(), &QUndoStack::indexChanged, this, refreshAll);
}

QAction* CommandRegistry::add(Command command) {
  auto* action = new QAction(icon(command.icon), command.text, this);
  action->setObjectName(command.id);
  bindKeys(command, *action);
  action->setStatusTip(command.help);
  action->setCheckable(command.checked != nullptr);
  action->setIconVisibleInMenu(!action->isCheckable());
  connect(action, &QAction::triggered, this, [this, action, run = command.run] {
    LiveLineEdit::finishTyping();
    // What was being typed may have become a task.
    document_.tasks().whenIdle(*this, [this, action, run] {
      if (action->isEnabled()) run();
      refresh();
    });
  });
  window_.addAction(action);
  all_.push_back({std::move(command), action});
  refresh(all_.back());
  return action;
}

const CommandRegistry::Registered& CommandRegistry::entryFor(const QString& id) const {
  const auto found = std::ranges::find(all_, id, [](const Registered& entry) { return entry.command.id; });
  if (found == all_.end()) qFatal("no command is called %s", qPrintable(id));
  return *found;
}

QAction* CommandRegistry::operator[](const QString& id) const { return entryFor(id).action; }

QList<QAction*> CommandRegistry::all() const {
  QList<QAction*> actions;
  for (const Registered& entry : all_) actions << entry.action;
  return actions;
}

QList<QKeySequence> CommandRegistry::defaultShortcuts(const QAction& action) const {
  return keysIn(entryFor(action.objectName()).command.shortcut);
}

bool CommandRegistry::takeTurns(const QAction& one, const QAction& other) const {
  const When first = entryFor(one.objectName()).command.when;
  const When second = entryFor(other.objectName()).command.when;
  return first != second && first != When::always && second != When::always;
}

void CommandRegistry::setShortcuts(QAction& action, const QList<QKeySequence>& keys) {
  const Command& command = entryFor(action.objectName()).command;
  if (keys == defaultShortcuts(action)) {
    QSettings().remove(settingOf(command));
  } else {
    QSettings().setValue(settingOf(command), QKeySequence::listToString(keys));
  }
  bindKeys(command, action);
  emit shortcutsChanged();
}

void CommandRegistry::resetShortcuts() {
  QSettings().remove("shortcuts");
  for (const Registered& entry : all_) bindKeys(entry.command, *entry.action);
  emit shortcutsChanged();
}

void CommandRegistry::bindWithHeldKeys() {
  for (QShortcut* old : std::exchange(withHeldKeys_, {})) {
    old->setEnabled(false);
    old->deleteLater();
  }
  if (!playController_.playSession()) return;
  for (const auto& [command, action] : all_) {
    if (command.when != When::playing) continue;
    QList<QKeySequence> held;
    for (const QKeySequence& keys : action->shortcuts()) {
      if (keys[0].keyboardModifiers() != Qt::NoModifier) continue;
      const Qt::Key key = keys[0].key();
      held << (Qt::SHIFT | key) << (Qt::CTRL | key) << (Qt::CTRL | Qt::SHIFT | key);
    }
    withHeldKeys_ << new QShortcut(&window_);
    withHeldKeys_.last()->setKeys(held);
    connect(withHeldKeys_.last(), &QShortcut::activated, action, &QAction::trigger);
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
  for (const Registered& entry : all_) refresh(entry);
}

void CommandRegistry::refresh(const Registered& entry) const {
  const Command& command = entry.command;
  entry.action->setEnabled((command.when != (playController_.playSession() ? When::editing : When::playing)) &&
                           (!command.enabled || command.enabled()));
  if (command.checked) entry.action->setChecked(command.checked());
}

}  // namespace limen::ui
