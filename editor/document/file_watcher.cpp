#include "editor/document/file_watcher.h"

#include <QFileInfo>

namespace limen::inline document {

FileWatcher::FileWatcher() {
  connect(&timer_, &QTimer::timeout, this, &FileWatcher::poll);
  timer_.start(200);
}

void FileWatcher::watch(const QString& path) {
  path_ = path;
  polled_.reset();
  notified_.reset();
}

void FileWatcher::poll() {
  if (path_.isEmpty()) return;
  const QFileInfo file(path_);
  const Stamp now{file.canonicalFilePath(), file.size(), file.lastModified(), file.metadataChangeTime()};
  if (std::exchange(polled_, now) == now && std::exchange(notified_, now) != now) emit changed();
}

}  // namespace limen::inline document
