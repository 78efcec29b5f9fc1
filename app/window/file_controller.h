// The File menu's commands (new, open, save, recover) and their dialogs.
#pragma once

#include "editor/document/autosave.h"
#include "editor/document/document.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/status_messages.h"

class QMenu;

namespace limen::app {

/// Puts `path` first in the list that QSettings keeps under `key`.
void addRecentPath(const QString& key, const QString& path, int maxCount);
void showFailures(QWidget& window, const QString& heading, const io::Failures& failures);

class FileController : public QObject {
  Q_OBJECT

 public:
  using Callback = std::function<void()>;

  FileController(Document& document, ui::StatusMessages& status, QWidget& window);

  void addCommands(ui::CommandRegistry& commands);
  void fillSamples(QMenu& menu);
  void fillRecent(QMenu& menu);
  void fillEarlierSaves(QMenu& menu);

  /// Replaces the open level without asking. Shows a message box on failure.
  void open(const QString& path, const Callback& onOpened = {});
  /// Offers to save unsaved changes. Calls `onConfirmed` once they are saved or discarded, and not on Cancel.
  void confirmDiscard(const Callback& onConfirmed);
  /// Offers to recover autosaves left by editors that crashed. Returns whether there was any.
  bool offerRecovery();

  /// Where a file dialog starts.
  QString folder() const;
  Autosave& autosave() { return autosave_; }

 signals:
  void sampleOpened();

 private:
  void chooseTemplate();
  void chooseAndOpen();
  void save(const Callback& onSaved = {});
  void saveAs(const Callback& onSaved = {});
  void saveTo(const QString& path, const Callback& onSaved);
  bool write(const SerializedLevel& output);
  void recover(const std::shared_ptr<RecoveryFile>& file);
  bool confirmOverwrite();
  void openSample(const Level& level);
  void openEarlierSave(const QString& copy, const QString& time);

  Document& document_;
  ui::StatusMessages& status_;
  QWidget& window_;
  Autosave autosave_;
};

}  // namespace limen::app
