#include "editor/document/file_watcher.h"

#include <QFileInfo>

namespace limen::inline document {

FileWatcher::FileWatcher() {
  connect(&timer_, &QTimer::timeout, this, &FileWatcher::look);
  timer_.start(200);
}

void FileWatcher::watch(const QString& path) {
  path_ = path;
  seen_.reset();
  told_.reset();
}

void FileWatcher::look() {
  if (path_.isEmpty()) return;
  const QFileInfo file(path_);
  const Stamp now{file.canonicalFilePath(), file.size(), file.lastModified(), file.metadataChangeTime()};
  if (std::exchange(seen_, now) == now && std::exchange(told_, now) != now) emit changed();
}

}  // namespace limen::inline document
