// Reads a level's prefab and entity files again when another program changes them.
#pragma once

#include "editor/document/document.h"
#include "editor/document/file_watcher.h"
#include "editor/ui/state/status_messages.h"

namespace limen::app {

class LinkedFileReloader : public QObject {
  Q_OBJECT

 public:
  /// The window owns it.
  LinkedFileReloader(Document& document, ui::StatusMessages& status, QObject& window);

 private:
  struct WatchedFile {
    FileWatcher watcher;
    std::size_t hash = 0;
  };

  void updateWatchers();
  void onFileChanged(const std::filesystem::path& path);
  void reload(const std::filesystem::path& changed);

  Document& document_;
  ui::StatusMessages& status_;
  std::map<std::filesystem::path, std::shared_ptr<WatchedFile>> files_;
};

}  // namespace limen::app
