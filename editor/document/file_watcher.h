// Tells when a file has changed and then stayed as it is for a moment, so that half a file is seldom read.
//
// It asks the file system five times a second. Unlike a notification, that follows a path through renames, swapped
// links, and folders that go and come back, and works on a network drive.
#pragma once

#include <QDateTime>
#include <QTimer>

namespace limen::inline document {

class FileWatcher : public QObject {
  Q_OBJECT

 public:
  FileWatcher();

  /// An empty path watches nothing. The file counts as changed, since it may have after it was read.
  void watch(const QString& path);
  /// For a change that could not be dealt with yet.
  void tellAgain() { told_.reset(); }

 signals:
  void changed();

 private:
  struct Stamp {
    QString target;
    qint64 size = 0;
    QDateTime written;
    QDateTime touched;

    bool operator==(const Stamp&) const = default;
  };

  void look();

  QString path_;
  std::optional<Stamp> seen_;
  std::optional<Stamp> told_;
  QTimer timer_;
};

}  // namespace limen::inline document
