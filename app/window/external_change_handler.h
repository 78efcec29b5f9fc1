// Reloads the open level when another program changes its file, or asks first if there are unsaved edits.
#pragma once

#include "editor/document/document.h"
#include "editor/document/file_watcher.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/state/status_messages.h"
#include "editor/ui/widgets/banner.h"

namespace limen::app {

class ExternalChangeHandler : public QObject {
  Q_OBJECT

 public:
  ExternalChangeHandler(Document& document, ui::StatusMessages& status, ui::Banner& banner);

 private:
  void restartWatching();
  void onFileChanged();
  void offerReload(const QString& message);
  void reload();
  void showReadError(const io::Failures& failures);

  Document& document_;
  ui::StatusMessages& status_;
  ui::Banner& banner_;
  FileWatcher watcher_;
};

}  // namespace limen::app
