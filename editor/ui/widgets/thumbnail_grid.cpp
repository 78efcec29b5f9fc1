#include "editor/ui/widgets/thumbnail_grid.h"

#include <QPainter>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

constexpr int kTileSide = 60;
enum TileRole { kVersionRole = Qt::UserRole + 1, kDrawnRole, kTipRole };

}  // namespace

ThumbnailGrid::ThumbnailGrid() {
  setViewMode(IconMode);
  setMovement(Static);
  setResizeMode(Adjust);
  setDragDropMode(DragOnly);
  setFrameShape(NoFrame);
  setUniformItemSizes(true);
  setTextElideMode(Qt::ElideMiddle);
  setVerticalScrollMode(ScrollPerPixel);
  setIconSize({kTileSide, kTileSide});
  setGridSize({kTileSide + 22, kTileSide + fontMetrics().height() + 10});
  soon_.setSingleShot(true);
  connect(&soon_, &QTimer::timeout, this, [this] {
    QListWidgetItem* item = isDrawing_ ? nullptr : nextToIllustrate();
    if (!item) return;
    isDrawing_ = true;
    item->setData(kDrawnRole, item->data(kVersionRole));
    illustrate(keyOf(*item), qRound(kTileSide * devicePixelRatioF()));
  });
}

void ThumbnailGrid::setTiles(const std::vector<Tile>& tiles) {
  QHash<QString, QListWidgetItem*> old;
  for (int row = 0; row < count(); ++row) old[keyOf(*item(row))] = item(row);
  for (int row = 0; row < std::ssize(tiles); ++row) {
    const Tile& tile = tiles[row];
    QListWidgetItem* shown = old.take(tile.key);
    if (!shown) {
      shown = new QListWidgetItem(swatch(Qt::transparent), tile.name);
      shown->setData(Qt::UserRole, tile.key);
      shown->setSizeHint(gridSize() - QSize(2, 2));
    }
    if (item(row) != shown) insertItem(row, shown->listWidget() ? takeItem(this->row(shown)) : shown);
    shown->setData(kVersionRole, tile.version);
    if (shown->data(kTipRole) != tile.tip) shown->setToolTip(plainTip(tile.tip));
    shown->setData(kTipRole, tile.tip);
  }
  qDeleteAll(old);
  viewport()->update();
}

void ThumbnailGrid::setPicture(const QString& key, const QImage& picture, const QString& remark) {
  isDrawing_ = false;
  soon_.start();
  QIcon shown = icon("exclamation-triangle");
  if (!picture.isNull()) {
    shown = QIcon(QPixmap::fromImage(picture));
    shown.addPixmap(QPixmap::fromImage(picture), QIcon::Selected);
  }
  for (int row = 0; row < count(); ++row) {
    if (keyOf(*item(row)) != key) continue;
    item(row)->setIcon(shown);
    item(row)->setToolTip(plainTip(item(row)->data(kTipRole).toString() + (remark.isEmpty() ? "" : ' ' + remark)));
  }
}

QListWidgetItem* ThumbnailGrid::nextToIllustrate() const {
  for (int row = 0; row < count() && !viewport()->visibleRegion().isEmpty(); ++row) {
    const bool isStale = item(row)->data(kDrawnRole) != item(row)->data(kVersionRole);
    if (isStale && visualItemRect(item(row)).intersects(viewport()->rect())) return item(row);
  }
  return nullptr;
}

void ThumbnailGrid::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  soon_.start();
  if (count() > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().placeholderText().color());
  painter.drawText(viewport()->rect().adjusted(12, 8, -12, -8), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
}

}  // namespace limen::ui
