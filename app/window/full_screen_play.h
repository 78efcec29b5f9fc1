// Play > Full Screen: while it is on, a play-test fills the screen.
#pragma once

#include <QMainWindow>
#include <QPointer>

#include "editor/ui/actions/command_registry.h"

namespace limen::app {

class FullScreenPlay : public QObject {
 public:
  /// Adds its command. The window owns it.
  FullScreenPlay(ui::PlayController& playController, ui::CommandRegistry& commands, QMainWindow& window);

 private:
  struct WindowLayout {
    Qt::WindowStates state;
    QSize size;
    QByteArray docks;
    QList<QPointer<QWidget>> hidden;
  };

  void updateWindow();

  ui::PlayController& playController_;
  QMainWindow& window_;
  std::optional<WindowLayout> saved_;  // set while the window fills the screen
};

}  // namespace limen::app
