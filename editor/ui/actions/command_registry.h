// The window's commands by id. Menus, toolbars and shortcuts share one QAction per command.
#pragma once

#include <QAction>
#include <functional>
#include <vector>

#include "editor/ui/state/view_state.h"

class QShortcut;

namespace limen::ui {

/// The editor mode in which a command is available.
enum class When { editing, playing, always };

struct Command {
  QString id;
  QString text;
  QString icon;
  QString shortcut;  ///< QKeySequence::PortableText; several are separated by "; "
  QString help;
  std::function<void()> run;
  std::function<bool()> enabled;  ///< unset means always enabled
  std::function<bool()> checked;  ///< if set, the action is checkable
  When when = When::editing;
};

class CommandRegistry : public QObject {
  Q_OBJECT

 public:
  /// The commands' shortcuts work anywhere in `window`.
  CommandRegistry(Document& document, ViewState& viewState, PlayController& playController, QWidget& window);

  QAction* add(Command command);
  QAction* operator[](const QString& id) const;
  /// In registration order.
  QList<QAction*> all() const;

  QList<QKeySequence> defaultShortcuts(const QAction& action) const;
  /// True if the two are never available in the same mode.
  bool canShareShortcut(const QAction& one, const QAction& other) const;
  /// Also saves them in QSettings.
  void setShortcuts(QAction& action, const QList<QKeySequence>& keys);
  void resetShortcuts();

  /// Appends commands to a menu or a toolbar. An empty id is a separator.
  void fill(QWidget& widget, const QStringList& ids) const;

  /// Re-evaluates every command's enabled and checked state.
  void refresh();

 signals:
  void shortcutsChanged();

 private:
  struct Item {
    Command command;
    QAction* action;
  };
  const Item& itemFor(const QString& id) const;
  void refresh(const Item& item) const;
  /// Adds Shift and Ctrl variants of the play-mode shortcuts, so that they work while the player runs or crouches.
  void bindModifierShortcuts();

  Document& document_;
  PlayController& playController_;
  QWidget& window_;
  std::vector<Item> items_;
  QList<QShortcut*> modifierShortcuts_;
};

}  // namespace limen::ui
