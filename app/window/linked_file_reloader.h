// Reads a level's prefab and entity files again when another program changes them.
#pragma once

#include "editor/document/document.h"
#include "editor/document/file_watcher.h"
#include "editor/ui/state/status_messages.h"
#include "editor/ui/widgets/banner.h"

namespace limen::app {

class LinkedFileReloader : public QObject {
  Q_OBJECT

 public:
  /// The banner owns it.
  LinkedFileReloader(Document& document, ui::StatusMessages& status, ui::Banner& banner);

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
  ui::Banner& banner_;
  std::size_t prefabCount_ = 0;
  std::map<std::filesystem::path, std::shared_ptr<WatchedFile>> files_;
};

}  // namespace limen::app
