// Saves and places prefabs, which are selections stored as level files.
#pragma once

#include <QObject>

class QMenu;

namespace limen::app {

class MainWindow;

class PrefabController : public QObject {
  Q_OBJECT

 public:
  /// Adds its commands to the window, which owns it.
  explicit PrefabController(MainWindow& window);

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
