// What happens when another program changes the open level's file: a saved level reloads, and an edited one asks.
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
  void watchAfresh();
  void answer();
  void offerReload(const QString& message);
  void reload();
  void sayUnreadable(const io::Failures& failures);

  Document& document_;
  ui::StatusMessages& status_;
  ui::Banner& banner_;
  FileWatcher watch_;
};

}  // namespace limen::app
