// The File menu's work: new, open and save, with the questions and messages that go with them.
#pragma once

#include <QObject>

class QMenu;

namespace limen {

class Commands;
class Workspace;

class LevelFiles : public QObject {
  Q_OBJECT

 public:
  LevelFiles(Workspace& workspace, QWidget& window) : workspace_(workspace), window_(window) {}

  void addCommands(Commands& commands);
  void fillSamples(QMenu& menu);
  void fillRecent(QMenu& menu);

  /// Replaces the open level without asking. Says why if it cannot.
  bool open(const QString& path);
  /// Offers to save unsaved changes. Returns false if the designer would rather not go on.
  bool mayDiscard();

 private:
  void chooseTemplate();
  void chooseAndOpen();
  bool save();
  bool saveAs();
  bool saveTo(const QString& path);
  QString folder() const;

  Workspace& workspace_;
  QWidget& window_;
};

}  // namespace limen
