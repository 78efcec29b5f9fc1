// Finding the files of models and pictures.
#pragma once

#include <QFileInfo>
#include <filesystem>

#include "editor/engine/level/properties/properties.h"

class QWidget;

namespace limen::ui {

/// Asks in a dialog. Empty if none was chosen.
QString chooseAssetFile(QWidget& parent, AssetKind kind, const std::filesystem::path& folder);

struct AssetListing {
  QFileInfoList files;  ///< models, then pictures
  QStringList folders;  ///< that were searched
  bool isWhole = true;
};

/// In a folder and those below it, nearest first. It stops early in a tree as large as a home folder.
AssetListing listAssetsIn(const QString& folder);

}  // namespace limen::ui
