// Changes the commands' shortcuts. Each change holds at once.
#pragma once

#include <QDialog>
#include <QKeySequence>

#include "editor/ui/actions/command_list.h"

class QKeySequenceEdit;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace limen::ui {

class ShortcutsDialog : public QDialog {
  Q_OBJECT

 public:
  ShortcutsDialog(CommandRegistry& commands, std::vector<ListedCommand> listed, QWidget* parent);

 private:
  QAction* chosen() const;
  QList<QAction*> rivalsFor(const QAction* action, const QList<QKeySequence>& keys) const;
  void filter();
  void showShortcuts();
  void showChosen();
  /// Gives them to the chosen command, or says what is in the way.
  void offer(const QList<QKeySequence>& keys);
  void reassign();

  CommandRegistry& commands_;
  std::vector<ListedCommand> listed_;
  QLineEdit* query_;
  QTreeWidget* list_;
  QKeySequenceEdit* keys_;
  QLabel* conflict_;
  QPushButton* reassign_;
  QList<QKeySequence> wanted_;  // by the chosen command, while another has them
};

}  // namespace limen::ui
