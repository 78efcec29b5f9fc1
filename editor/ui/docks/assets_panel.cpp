#include "editor/ui/docks/assets_panel.h"

#include <QFileDialog>
#include <QMimeData>

#include "editor/edits/asset_edits.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/widgets/asset_files.h"

namespace limen::ui {

AssetsPanel::AssetsPanel(Document& document, ToolState& toolState, PlayController& playController,
                         StatusMessages& status, CommandRegistry& commands)
    : document_(document), toolState_(toolState), playController_(playController), status_(status) {
  commands.add(
      {.id = "asset.folder", .text = tr("Show Assets of Another &Folder…"), .icon = "folder2-open", .run = [this] {
         const QString chosen = QFileDialog::getExistingDirectory(this, tr("Choose a Folder of Assets"), folder());
         if (!chosen.isEmpty()) chosenFolder_ = chosen;
         rescan();
       }});
  commands.add({.id = "asset.home", .text = tr("Show Assets &Beside the Level"), .icon = "house", .run = [this] {
                  chosenFolder_.clear();
                  rescan();
                }});
  const auto rescanLater = [this] { rescanTimer_.start(); };
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, rescanLater);
  connect(&document.assets(), &AssetLibrary::assetLoaded, this, rescanLater);
  connect(&document, &Document::replaced, this, rescanLater);
  connect(&document.file(), &DocumentFile::saved, this, rescanLater);
  connect(this, &QListWidget::itemDoubleClicked, this, [this](QListWidgetItem* item) { addToLevel(keyOf(*item)); });
}

QString AssetsPanel::folder() const {
  const bool usesLevelFolder = chosenFolder_.isEmpty() && !document_.file().path().isEmpty();
  return usesLevelFolder ? QString::fromStdString(document_.file().assetFolder().string()) : chosenFolder_;
}

void AssetsPanel::paintEvent(QPaintEvent* event) {
  ThumbnailGrid::paintEvent(event);
  if (std::exchange(isStale_, false)) QTimer::singleShot(0, this, &AssetsPanel::rescan);
}

void AssetsPanel::rescan() {
  // While the dock is behind another tab, the scan is deferred to the next paint event.
  isStale_ = viewport()->visibleRegion().isEmpty();
  if (isStale_) return;
  const QDir root(folder());
  const AssetListing listing = folder().isEmpty() ? AssetListing() : listAssetsIn(folder());
  if (!watcher_.directories().empty()) watcher_.removePaths(watcher_.directories());
  if (!listing.folders.empty()) watcher_.addPaths(listing.folders);
  std::vector<Tile> tiles;
  for (const QFileInfo& file : listing.files) {
    tiles.push_back({file.absoluteFilePath(), file.fileName(),
                     tr("%1. Drag it into a viewport.").arg(root.relativeFilePath(file.filePath())),
                     QString::number(file.lastModified().toMSecsSinceEpoch())});
  }
  setEmptyText(folder().isEmpty() ? tr("Save the level to see the models and images beside it, or choose a folder. "
                                       "You can also drop files on a viewport.")
                                  : tr("There are no models or images in %1.").arg(root.dirName()));
  setTiles(tiles);
  if (!listing.isComplete && !chosenFolder_.isEmpty()) {
    status_.post(tr("This folder is too large for the Assets dock to list in full. Choose a subfolder."));
  }
}

void AssetsPanel::addToLevel(const QString& file) {
  if (playController_.playSession()) return;
  if (io::assetKindOf(file.toStdString()) == AssetKind::model) {
    const InsertionPoint point = toolState_.insertionPointAhead();
    addModels(document_, status_, {file}, point, point.groundPose[1]);
    return;
  }
  const Material material = materialForTexture(relativeAssetPath(document_.file().assetFolder(), file.toStdString()));
  document_.history().apply(tr("Add Material"), [&](Draft& draft) -> Result<> {
    draft.selection = {{Kind::material, findOrAddMaterial(draft.level, material)}};
    return {};
  });
}

void AssetsPanel::requestThumbnail(const QString& key, int pixels) {
  const io::AssetKey file{io::assetKindOf(key.toStdString()).value_or(AssetKind::model), key.toStdString()};
  document_.assets().fetch(file, false, *this, [this, key, pixels](const SharedAsset& asset) {
    QString details;
    for (const std::string& error : asset->errors) details += tr("It %1. ").arg(QString::fromStdString(error));
    if (asset->model) details += tr("Triangles: %1.").arg(asset->model->mesh()->indices.size() / 3);
    setThumbnail(key, thumbnails().render(asset, pixels), details);
  });
}

QMimeData* AssetsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* mime = new QMimeData;
  mime->setUrls({QUrl::fromLocalFile(keyOf(*items.front()))});
  return mime;
}

}  // namespace limen::ui
