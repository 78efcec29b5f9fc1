#include "editor/document/file_watch.h"

#include <QFileInfo>

namespace limen {

FileWatch::FileWatch() {
  connect(&timer_, &QTimer::timeout, this, &FileWatch::look);
  timer_.start(200);
}

void FileWatch::watch(const QString& path) {
  path_ = path;
  seen_.reset();
  told_.reset();
}

void FileWatch::look() {
  if (path_.isEmpty()) return;
  const QFileInfo file(path_);
  const Stamp now{file.canonicalFilePath(), file.size(), file.lastModified(), file.metadataChangeTime()};
  if (std::exchange(seen_, now) == now && std::exchange(told_, now) != now) emit changed();
}

}  // namespace limen
