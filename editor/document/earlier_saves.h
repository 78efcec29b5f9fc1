// What a level's file held at its last saves, kept in the user's own data and not beside the level.
#pragma once

#include <QDateTime>

#include "editor/engine/level/failure.h"

namespace limen::inline document {

inline constexpr int kEarlierSavesKept = 10;

struct EarlierSave {
  QString copy;  ///< its paths start from the level's file, not from here
  QDateTime written;
};

/// The newest first, without a copy of what the file holds now.
QList<EarlierSave> earlierSavesOf(const QString& path);

/// Call it before and after saving to `path`. It does nothing if no file is there, or if the newest copy is the same.
Result<> keepEarlierSave(const QString& path);

}  // namespace limen::inline document
