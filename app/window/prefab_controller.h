// Saves and places prefabs, which are selections stored as level files.
#pragma once

#include <QObject>

#include "editor/ui/actions/command_registry.h"

class QMenu;

namespace limen::app {

class MainWindow;

class PrefabController : public QObject {
  Q_OBJECT

 public:
  explicit PrefabController(MainWindow& window);

  void addCommands(ui::CommandRegistry& commands);
  /// Adds a submenu that lists the files in the `prefabs` folder beside the level, and recently used prefabs.
  void addMenuTo(QMenu& parent);

 private:
  void fill(QMenu& menu);
  void saveSelection();
  void place(const QString& path);
  QString folderBesideLevel() const;
  QString startFolder() const;

  MainWindow& window_;
};

}  // namespace limen::app
