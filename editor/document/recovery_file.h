// Files of unsaved work. Each is locked by the editor that holds it, so one without a live lock was left behind.
#pragma once

#include <QDateTime>
#include <QLockFile>
#include <memory>

#include "editor/io/yaml/level_file.h"

namespace limen::inline document {

/// What unsaved work is a change of.
struct Origin {
  QString title;
  QString path;            ///< empty for a level that was never saved
  QByteArray fingerprint;  ///< see Document
};

/// It is a level with absolute paths, under a first line that gives its Origin in a comment.
class RecoveryFile {
 public:
  /// One that is not there until it is written.
  RecoveryFile();
  /// Those that no running editor holds, the newest first. They are held for as long as they are kept.
  static std::vector<std::shared_ptr<RecoveryFile>> takeAbandoned();

  const QString& path() const { return path_; }
  QDateTime written() const;
  Origin origin() const;
  /// Its paths start from `levelFile`.
  tl::expected<Level, io::Failures> read(const std::filesystem::path& levelFile) const;

  Result<> write(const Level& level, const std::filesystem::path& levelFile, const Origin& origin);
  void remove();

 private:
  explicit RecoveryFile(QString path);

  QString path_;
  QLockFile lock_;
};

}  // namespace limen::inline document
