// Backups of a level file's last saves, kept in the user's data folder and not beside the level.
#pragma once

#include <QDateTime>

#include "editor/engine/level/failure.h"

namespace limen::inline document {

inline constexpr int kEarlierSavesKept = 10;

struct EarlierSave {
  QString copy;  ///< the backup file; its asset paths are relative to the level's file
  QDateTime written;
};

/// Newest first. Omits the newest backup if it equals the current file.
QList<EarlierSave> earlierSavesOf(const QString& path);

/// Call before and after saving to `path`. Does nothing if the file is missing or equals the newest backup.
Result<> keepEarlierSave(const QString& path);

}  // namespace limen::inline document
