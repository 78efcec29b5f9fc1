// Choosing and listing model and image files.
#pragma once

#include <QFileInfo>
#include <filesystem>

#include "editor/engine/level/properties/properties.h"

class QWidget;

namespace limen::ui {

/// Shows a file dialog. Empty if it is cancelled.
QString chooseAssetFile(QWidget& parent, AssetKind kind, const std::filesystem::path& folder);

struct AssetListing {
  QFileInfoList files;  ///< models, then images
  QStringList folders;  ///< the folders that were searched
  bool isComplete = true;
};

/// Searches `folder` breadth-first, up to a limit on the number of files and folders.
AssetListing listAssetsIn(const QString& folder);

}  // namespace limen::ui
