#include "editor/ui/docks/prefabs_panel.h"

#include <QMimeData>

#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/search_field.h"

namespace limen::ui {

PrefabsPanel::PrefabsPanel(Document& document) : document_(document) {
  setEmptyText(
      tr("Select some things, and choose Prefab > Make Prefab. Files in a folder named prefabs beside the level are "
         "listed too."));
  const auto refreshLater = [this] { refreshTimer_.start(); };
  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    for (const Ref& ref : changes) {
      if (ref.kind == Kind::prefab) ++versions_[ref.key];
      if (ref.kind == Kind::material) ++appearanceVersion_;
      if (isVisible() && (ref.kind == Kind::prefab || ref.kind == Kind::material || ref.kind == Kind::group))
        refreshTimer_.start();
    }
  });
  connect(&document.assets(), &AssetLibrary::assetLoaded, this, [this] {
    ++appearanceVersion_;
    refreshTimer_.start();
  });
  connect(&document, &Document::replaced, this, refreshLater);
  connect(&document.file(), &DocumentFile::saved, this, refreshLater);
  connect(&folderWatcher_, &QFileSystemWatcher::directoryChanged, this, refreshLater);
  connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
    if (const PrefabChoice choice = PrefabChoice::fromKey(keyOf(*item)); choice.file.isEmpty())
      document_.select({{Kind::prefab, choice.id}});
  });
  connect(this, &QListWidget::itemDoubleClicked, this,
          [this](QListWidgetItem* item) { emit placementRequested(PrefabChoice::fromKey(keyOf(*item))); });
}

QWidget* PrefabsPanel::withControls() {
  QLineEdit* search = makeSearchField("prefabSearch", tr("Search the prefabs"));
  connect(search, &QLineEdit::textChanged, this, &ThumbnailGrid::setFilter);
  auto* page = new QWidget;
  makeLayout<QVBoxLayout>(page, {makeLayout<QHBoxLayout>(nullptr, {search}, {.margins = QMargins(4, 0, 4, 0)}), this},
                          {.margins = QMargins()});
  page->setFocusProxy(this);
  return page;
}

void PrefabsPanel::showEvent(QShowEvent* event) {
  ThumbnailGrid::showEvent(event);
  refresh();
}

ThumbnailGrid::Tile PrefabsPanel::tileOf(const PrefabChoice& choice) const {
  QString origin = QDir::toNativeSeparators(choice.file);
  QString version = QString::number(QFileInfo(choice.file).lastModified().toMSecsSinceEpoch());
  if (const Prefab* prefab = document_.level().prefabs.find(choice.id)) {
    origin = tr("Instances: %1").arg(instanceCountOf(document_.level(), choice.id));
    if (!prefab->file.empty())
      origin +=
          tr(". File: %1").arg(QString::fromStdString(prefab->fileError.empty() ? prefab->file : prefab->fileError));
    version = QString::number(versions_.contains(choice.id) ? versions_.at(choice.id) : 0);
  }
  return {choice.key(), choice.name(), tr("%1. Drag it into a viewport.").arg(origin),
          version + ' ' + QString::number(appearanceVersion_)};
}

void PrefabsPanel::refresh() {
  if (!isVisible()) return;
  if (document_.preview().isActive()) return refreshTimer_.start();
  if (!folderWatcher_.directories().empty()) folderWatcher_.removePaths(folderWatcher_.directories());
  if (const QString folder = prefabFolderOf(document_); !folder.isEmpty()) folderWatcher_.addPath(folder);
  std::vector<Tile> tiles;
  for (const PrefabChoice& choice : prefabChoicesOf(document_)) tiles.push_back(tileOf(choice));
  setTiles(tiles);
}

void PrefabsPanel::requestThumbnail(const QString& key, int pixels) {
  Level level = document_.level();
  const Result<Id> prefab = usePrefab(document_, level, PrefabChoice::fromKey(key));
  if (!prefab) return setThumbnail(key, {}, QString::fromStdString(prefab.error().cause));
  setThumbnail(key, thumbnails().render(document_.bindAssets(previewOf(level, *prefab)), pixels));
}

QMimeData* PrefabsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* mime = new QMimeData;
  mime->setData(kPrefabMime, keyOf(*items.front()).toUtf8());
  return mime;
}

}  // namespace limen::ui
