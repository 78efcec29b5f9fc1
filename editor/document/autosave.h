// Keeps a document's unsaved work in a recovery file, written by another thread. The level's own file is never touched.
#pragma once

#include <QThreadPool>
#include <QTimer>

#include "editor/document/document.h"
#include "editor/document/recovery_file.h"

namespace limen::inline document {

class Autosave : public QObject {
  Q_OBJECT

 public:
  explicit Autosave(Document& document);

  /// Opens the level that was read from abandoned work in the document, unsaved, and goes on in its file.
  void recover(const std::shared_ptr<RecoveryFile>& file, scene::CompiledLevel compiled);
  /// The work is saved or unwanted.
  void discard();

 signals:
  /// Once, until a write succeeds again.
  void failed(const QString& cause);

 private:
  void follow();
  void write();

  Document& document_;
  std::shared_ptr<RecoveryFile> file_ = std::make_shared<RecoveryFile>();
  QTimer delay_;
  bool isFailing_ = false;  // the writer's own
  QThreadPool writer_;      // last, so that it finishes before the rest goes
};

}  // namespace limen::inline document
