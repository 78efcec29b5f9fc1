// Every command of the window, by id, for menus, toolbars and shortcuts to share.
#pragma once

#include <QAction>
#include <functional>
#include <vector>

#include "editor/ui/state/view_state.h"

class QShortcut;

namespace limen::ui {

/// When a command can be given.
enum class When { editing, playing, always };

struct Command {
  QString id;
  QString text;
  QString icon;
  QString shortcut;  ///< portable text; several are parted by "; "
  QString help;
  std::function<void()> run;
  std::function<bool()> enabled;  ///< always, if not set
  std::function<bool()> checked;  ///< makes it a switch
  When when = When::editing;
};

class CommandRegistry : public QObject {
  Q_OBJECT

 public:
  /// Their shortcuts work anywhere in `window`.
  CommandRegistry(Document& document, ViewState& viewState, PlayController& playController, QWidget& window);

  QAction* add(Command command);
  QAction* operator[](const QString& id) const;
  /// In the order in which they were added.
  QList<QAction*> all() const;

  QList<QKeySequence> defaultShortcuts(const QAction& action) const;
  /// Whether the two can never be given at the same time, and so may have the same keys.
  bool takeTurns(const QAction& one, const QAction& other) const;
  /// They are remembered.
  void setShortcuts(QAction& action, const QList<QKeySequence>& keys);
  void resetShortcuts();

  /// Appends commands to a menu or a toolbar. An empty id is a separator.
  void fill(QWidget& widget, const QStringList& ids) const;

  /// Asks each command again whether it is enabled and checked.
  void refresh();

 signals:
  void shortcutsChanged();

 private:
  struct Registered {
    Command command;
    QAction* action;
  };
  const Registered& entryFor(const QString& id) const;
  void refresh(const Registered& entry) const;
  /// In play, Shift runs and Ctrl crouches, and the commands of play work while they are held.
  void bindWithHeldKeys();

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  QWidget& window_;
  std::vector<Registered> all_;
  QList<QShortcut*> withHeldKeys_;
};

}  // namespace limen::ui
