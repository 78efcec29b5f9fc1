// Signals when a file has changed and then been stable for a moment, so that a half-written file is seldom read.
//
// It polls five times a second. Unlike notifications, polling follows a path through renames, swapped symlinks and
// recreated folders, and works on a network drive.
#pragma once

#include <QDateTime>
#include <QTimer>

namespace limen::inline document {

class FileWatcher : public QObject {
  Q_OBJECT

 public:
  FileWatcher();

  /// An empty path watches nothing. changed() is emitted once, since the file may have changed after it was read.
  void watch(const QString& path);
  /// Emits changed() again at the next poll, for a change that could not be handled yet.
  void notifyAgain() { notified_.reset(); }

 signals:
  void changed();

 private:
  struct Stamp {
    QString target;
    qint64 size = 0;
    QDateTime modified;
    QDateTime metadataChanged;

    bool operator==(const Stamp&) const = default;
  };

  void poll();

  QString path_;
  std::optional<Stamp> polled_;
  std::optional<Stamp> notified_;
  QTimer timer_;
};

}  // namespace limen::inline document
