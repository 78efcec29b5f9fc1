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
  settle_.setSingleShot(true);
  settle_.setInterval(300);
  connect(&settle_, &QTimer::timeout, this, &AssetsPanel::rescan);
  const auto later = [this] { settle_.start(); };
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, later);
  connect(&document.assets(), &AssetLibrary::arrived, this, later);
  connect(&document, &Document::replaced, this, later);
  connect(&document.file(), &DocumentFile::saved, this, later);
  connect(this, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) { use(keyOf(*item)); });
}

QString AssetsPanel::folder() const {
  Document& document = document_;
  const bool isOwn = chosenFolder_.isEmpty() && !document.file().path().isEmpty();
  return isOwn ? QString::fromStdString(document.file().assetFolder().string()) : chosenFolder_;
}

void AssetsPanel::paintEvent(QPaintEvent* event) {
  ThumbnailGrid::paintEvent(event);
  if (std::exchange(isStale_, false)) QTimer::singleShot(0, this, &AssetsPanel::rescan);
}

void AssetsPanel::rescan() {
  // Behind another tab, it waits to be painted.
  isStale_ = viewport()->visibleRegion().isEmpty();
  if (isStale_) return;
  const QDir root(folder());
  const AssetListing listing = folder().isEmpty() ? AssetListing() : listAssetsIn(folder());
  if (!watcher_.directories().empty()) watcher_.removePaths(watcher_.directories());
  if (!listing.folders.empty()) watcher_.addPaths(listing.folders);
  std::vector<Tile> tiles;
  for (const QFileInfo& file : listing.files) {
    tiles.push_back({file.absoluteFilePath(), file.fileName(),
                     tr("%1. Drag it into a view.").arg(root.relativeFilePath(file.filePath())),
                     QString::number(file.lastModified().toMSecsSinceEpoch())});
  }
  setEmptyText(folder().isEmpty() ? tr("Save the level to see the models and pictures beside it, or choose a folder. "
                                       "You can also drop files on a view.")
                                  : tr("There are no models or pictures in %1.").arg(root.dirName()));
  setTiles(tiles);
  if (!listing.isWhole && !chosenFolder_.isEmpty()) {
    emit status_.noticed(tr("The Assets dock shows only part of so large a folder. Choose one inside it."));
  }
}

void AssetsPanel::use(const QString& file) {
  if (playController_.playSession()) return;
  if (io::assetKindOf(file.toStdString()) == AssetKind::model) {
    const InsertionPoint spot = toolState_.spotAhead();
    addModels(document_, status_, {file}, spot, spot.ground[1]);
    return;
  }
  const Material material = materialWith(pathFrom(document_.file().assetFolder(), file.toStdString()));
  document_.history().apply(tr("Add Material"), [&](Draft& draft) -> Result<> {
    draft.selection = {{Kind::material, adoptMaterial(draft.level, material)}};
    return {};
  });
}

void AssetsPanel::illustrate(const QString& key, int side) {
  const io::AssetKey file{io::assetKindOf(key.toStdString()).value_or(AssetKind::model), key.toStdString()};
  document_.assets().fetch(file, false, *this, [this, key, side](const SharedAsset& asset) {
    QString remark;
    for (const std::string& fault : asset->faults) remark += tr("It %1. ").arg(QString::fromStdString(fault));
    if (asset->model) remark += tr("Triangles: %1.").arg(asset->model->mesh()->indices.size() / 3);
    setPicture(key, thumbnails().of(asset, side), remark);
  });
}

QMimeData* AssetsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* carried = new QMimeData;
  carried->setUrls({QUrl::fromLocalFile(keyOf(*items.front()))});
  return carried;
}

}  // namespace limen::ui
