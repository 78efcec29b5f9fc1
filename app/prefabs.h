// Selections saved as level files, to be placed again.
#pragma once

#include <QObject>

class QMenu;

namespace limen {

class Commands;
class MainWindow;

class Prefabs : public QObject {
  Q_OBJECT

 public:
  explicit Prefabs(MainWindow& window);

  void addCommands(Commands& commands);
  /// Adds a submenu that lists those in the `prefabs` folder beside the level, and those last saved or placed.
  void addMenuTo(QMenu& parent);

 private:
  void fill(QMenu& menu);
  void saveSelection();
  void place(const QString& path);
  QString folderBesideLevel() const;
  QString startFolder() const;

  MainWindow& window_;
};

}  // namespace limen
