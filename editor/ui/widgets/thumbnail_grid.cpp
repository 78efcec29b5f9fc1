#include "editor/ui/widgets/thumbnail_grid.h"

#include <QPainter>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

constexpr int kThumbnailSize = 60;
enum TileRole { kVersionRole = Qt::UserRole + 1, kShownVersionRole, kTipRole };

}  // namespace

ThumbnailGrid::ThumbnailGrid() {
  setViewMode(IconMode);
  setMovement(Static);
  setResizeMode(Adjust);
  setDragDropMode(DragOnly);
  setUniformItemSizes(true);
  setTextElideMode(Qt::ElideMiddle);
  setVerticalScrollMode(ScrollPerPixel);
  setThumbnailSize(kThumbnailSize);
}

void ThumbnailGrid::setThumbnailSize(int pixels) {
  setIconSize({pixels, pixels});
  setGridSize({pixels + 22, pixels + fontMetrics().height() + 10});
  for (int row = 0; row < count(); ++row) {
    item(row)->setSizeHint(gridSize() - QSize(2, 2));
    item(row)->setData(kShownVersionRole, {});
  }
}

void ThumbnailGrid::setFilter(const QString& words) {
  filter_ = words.split(' ', Qt::SkipEmptyParts);
  for (int row = 0; row < count(); ++row) {
    const auto isInName = [&](const QString& word) { return item(row)->text().contains(word, Qt::CaseInsensitive); };
    setRowHidden(row, !std::ranges::all_of(filter_, isInName));
  }
}

void ThumbnailGrid::setTiles(const std::vector<Tile>& tiles) {
  const auto selectedKey = [this] { return selectedItems().isEmpty() ? QString() : keyOf(*selectedItems().front()); };
  const QString selected = selectedKey();
  QHash<QString, QListWidgetItem*> old;
  for (int row = 0; row < count(); ++row) old[keyOf(*item(row))] = item(row);
  for (int row = 0; row < std::ssize(tiles); ++row) {
    const Tile& tile = tiles[row];
    QListWidgetItem* tileItem = old.take(tile.key);
    if (!tileItem) {
      tileItem = new QListWidgetItem(swatch(Qt::transparent), tile.name);
      tileItem->setData(Qt::UserRole, tile.key);
      tileItem->setSizeHint(gridSize() - QSize(2, 2));
    }
    if (item(row) != tileItem) insertItem(row, tileItem->listWidget() ? takeItem(this->row(tileItem)) : tileItem);
    tileItem->setData(kVersionRole, tile.version);
    if (tileItem->data(kTipRole) != tile.tip) tileItem->setToolTip(plainTip(tile.tip));
    tileItem->setData(kTipRole, tile.tip);
  }
  qDeleteAll(old);
  // Qt selects a neighbour when the selected row is taken out.
  if (selectedKey() != selected) {
    const auto kept = std::ranges::find(tiles, selected, &Tile::key);
    kept == tiles.end() ? clearSelection() : setCurrentRow(static_cast<int>(kept - tiles.begin()));
  }
  setFilter(filter_.join(' '));
  viewport()->update();
}

void ThumbnailGrid::setThumbnail(const QString& key, const QImage& image, const QString& details) {
  isPending_ = false;
  thumbnailTimer_.start();
  QIcon thumbnail = icon("exclamation-triangle");
  if (!image.isNull()) {
    thumbnail = QIcon(QPixmap::fromImage(image));
    thumbnail.addPixmap(QPixmap::fromImage(image), QIcon::Selected);
  }
  for (int row = 0; row < count(); ++row) {
    if (keyOf(*item(row)) != key) continue;
    item(row)->setIcon(thumbnail);
    item(row)->setToolTip(plainTip(item(row)->data(kTipRole).toString() + (details.isEmpty() ? "" : ' ' + details)));
  }
}

void ThumbnailGrid::requestNextThumbnail() {
  if (isPending_ || viewport()->visibleRegion().isEmpty()) return;
  for (int row = 0; row < count(); ++row) {
    QListWidgetItem* tile = item(row);
    const bool isStale = tile->data(kShownVersionRole) != tile->data(kVersionRole);
    if (!isStale || !visualItemRect(tile).intersects(viewport()->rect())) continue;
    isPending_ = true;
    tile->setData(kShownVersionRole, tile->data(kVersionRole));
    return requestThumbnail(keyOf(*tile), qRound(iconSize().width() * devicePixelRatioF()));
  }
}

void ThumbnailGrid::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  thumbnailTimer_.start();
  if (count() > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().placeholderText().color());
  painter.drawText(viewport()->rect().adjusted(12, 8, -12, -8), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
}

}  // namespace limen::ui
