// Writes a document's unsaved work to a recovery file on another thread. The level's own file is never touched.
#pragma once

#include <QThreadPool>

#include "editor/document/delay_timer.h"
#include "editor/document/document.h"
#include "editor/document/recovery_file.h"

namespace limen::inline document {

class Autosave : public QObject {
  Q_OBJECT

 public:
  explicit Autosave(Document& document);

  /// Opens `compiled`, which was read from `file`, as unsaved work. Later autosaves go to the same file.
  void recover(const std::shared_ptr<RecoveryFile>& file, scene::CompiledLevel compiled);
  /// Removes the recovery file.
  void discard();

 signals:
  /// Emitted once, and not again until a write has succeeded.
  void failed(const QString& cause);

 private:
  void onDocumentChanged();
  void write();

  Document& document_;
  std::shared_ptr<RecoveryFile> file_ = std::make_shared<RecoveryFile>();
  DelayTimer delayTimer_{2000, [this] { write(); }};
  bool isFailing_ = false;  // used only by the writer thread
  QThreadPool writer_;      // declared last, so that it is joined before the other members are destroyed
};

}  // namespace limen::inline document
