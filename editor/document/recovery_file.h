// Files of unsaved work. Each is locked by the editor that writes it, so one without a live lock was abandoned.
#pragma once

#include <QDateTime>
#include <QLockFile>
#include <memory>

#include "editor/io/yaml/level_file.h"

namespace limen::inline document {

/// Identifies the level file that the unsaved work started from.
struct RecoveryOrigin {
  QString title;
  QString path;            ///< empty for a level that was never saved
  QByteArray fingerprint;  ///< see DocumentFile::fingerprint()
};

/// The file is a level with absolute asset paths. Its first line is a comment that holds the RecoveryOrigin as JSON.
class RecoveryFile {
 public:
  /// The file is created by the first write().
  RecoveryFile();
  /// The files that no running editor has locked, newest first. Each stays locked while its object lives.
  static std::vector<std::shared_ptr<RecoveryFile>> lockAbandoned();

  const QString& path() const { return path_; }
  QDateTime lastModified() const;
  RecoveryOrigin origin() const;
  /// Makes the asset paths relative to `levelFile`.
  tl::expected<Level, io::Failures> read(const std::filesystem::path& levelFile) const;

  Result<> write(const Level& level, const std::filesystem::path& levelFile, const RecoveryOrigin& origin);
  void remove();

 private:
  explicit RecoveryFile(QString path);

  QString path_;
  QLockFile lock_;
};

}  // namespace limen::inline document
