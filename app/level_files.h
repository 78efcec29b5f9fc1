// The File menu's work: new, open, save and recover, with the questions and messages that go with them.
#pragma once

#include "editor/document/autosave.h"

class QMenu;

namespace limen {

class Commands;
class Workspace;

class LevelFiles : public QObject {
  Q_OBJECT

 public:
  LevelFiles(Workspace& workspace, QWidget& window);

  void addCommands(Commands& commands);
  void fillSamples(QMenu& menu);
  void fillRecent(QMenu& menu);
  void fillEarlierSaves(QMenu& menu);

  /// Replaces the open level without asking. Says why if it cannot.
  bool open(const QString& path);
  /// Offers to save unsaved changes. Returns false if the designer would rather not go on.
  bool mayDiscard();
  /// Offers the work that other editors left unsaved. Returns whether there was any.
  bool offerRecovery();

  /// Where a file dialog starts.
  QString folder() const;
  Autosave& autosave() { return autosave_; }

 private:
  void chooseTemplate();
  void chooseAndOpen();
  bool save();
  bool saveAs();
  bool saveTo(const QString& path);
  bool mayOverwriteChanges();
  void openSample(const Level& level);
  void openEarlierSave(const QString& copy, const QString& time);

  Workspace& workspace_;
  QWidget& window_;
  Autosave autosave_;
};

}  // namespace limen
