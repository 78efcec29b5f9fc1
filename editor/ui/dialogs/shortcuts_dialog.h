// Edits the commands' shortcuts. Changes take effect immediately.
#pragma once

#include <QDialog>
#include <QKeySequence>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

#include "editor/ui/actions/command_list.h"

class QKeySequenceEdit;

namespace limen::ui {

class ShortcutsDialog : public QDialog {
  Q_OBJECT

 public:
  ShortcutsDialog(CommandRegistry& commands, std::vector<ListedCommand> listed, QWidget* parent);

 private:
  QAction* currentAction() const;
  QList<QAction*> conflictsFor(const QAction* action, const QList<QKeySequence>& keys) const;
  void filter();
  void showShortcuts();
  void showCurrent();
  /// Assigns the keys to the current command, or shows which commands already use them.
  void tryAssign(const QList<QKeySequence>& keys);
  void reassign();

  CommandRegistry& commands_;
  std::vector<ListedCommand> listed_;
  QLineEdit* query_ = new QLineEdit;
  QTreeWidget* list_ = new QTreeWidget;
  QKeySequenceEdit* keyEdit_;
  QLabel* conflict_ = new QLabel;
  QPushButton* reassign_ = new QPushButton(tr("Re&assign"));
  QList<QKeySequence> pendingKeys_;  // requested for the current command, but in use by another
};

}  // namespace limen::ui
