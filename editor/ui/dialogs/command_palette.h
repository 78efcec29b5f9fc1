// A box that finds a command by a few letters and runs it, with the keyboard alone.
#pragma once

#include <QFrame>

#include "editor/ui/actions/command_list.h"

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace limen::ui {

class CommandPalette : public QFrame {
  Q_OBJECT

 public:
  /// It pops up over the top of `window` when shown, and deletes itself when closed.
  CommandPalette(std::vector<ListedCommand> commands, QWidget& window);

 protected:
  /// Gets the keys that the line of text has no use for.
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void search();
  QAction* chosen() const;
  void explain();
  void run();

  std::vector<ListedCommand> commands_;
  QLineEdit* query_;
  QTreeWidget* matches_;
  QLabel* help_;
};

}  // namespace limen::ui
