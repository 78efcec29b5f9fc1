// A popup that searches the commands and runs one, using only the keyboard.
#pragma once

#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include "editor/ui/actions/command_list.h"

namespace limen::ui {

class CommandPalette : public QFrame {
  Q_OBJECT

 public:
  /// Opens near the top of `window`, and deletes itself when closed.
  CommandPalette(std::vector<ListedCommand> commands, QWidget& window);

 protected:
  /// Receives the keys that the search field ignores.
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void updateMatches();
  QAction* currentAction() const;
  void showHelp();
  void runCurrent();

  std::vector<ListedCommand> commands_;
  QLineEdit* query_ = new QLineEdit;
  QTreeWidget* matches_ = new QTreeWidget;
  QLabel* help_ = new QLabel;
};

}  // namespace limen::ui
