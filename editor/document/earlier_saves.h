// What a level's file held before it was saved over, kept in the user's own data and not beside the level.
#pragma once

#include <QDateTime>

#include "editor/level/failure.h"

namespace limen {

inline constexpr int kEarlierSavesKept = 10;

struct EarlierSave {
  QString copy;  ///< its paths start from the level's file, not from here
  QDateTime written;
};

/// The newest first.
QList<EarlierSave> earlierSavesOf(const QString& path);

/// Call it before saving to `path`. It does nothing if no file is there, or if the newest copy is the same.
Result<> keepEarlierSave(const QString& path);

}  // namespace limen
