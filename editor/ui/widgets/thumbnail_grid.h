// A grid of draggable, named thumbnails. They are generated one at a time, and only for visible tiles.
#pragma once

#include <QListWidget>

#include "editor/document/delay_timer.h"
#include "editor/ui/widgets/item_views.h"
#include "editor/ui/widgets/thumbnail_renderer.h"

namespace limen::ui {

class ThumbnailGrid : public DockView<QListWidget> {
  Q_OBJECT

 public:
  ThumbnailGrid();

  QSize sizeHint() const override { return {250, 200}; }
  /// The side of a thumbnail, in logical pixels.
  void setThumbnailSize(int pixels);
  /// Hides the tiles whose names lack one of these words.
  void setFilter(const QString& words);

 protected:
  struct Tile {
    QString key;
    QString name;
    QString tip;
    QString version;  ///< the thumbnail is regenerated when this changes
  };
  /// Existing tiles keep their thumbnails and their selection.
  void setTiles(const std::vector<Tile>& tiles);
  static QString keyOf(const QListWidgetItem& item) { return item.data(Qt::UserRole).toString(); }
  void setEmptyText(const QString& text) { emptyText_ = text; }

  /// Must call setThumbnail(), now or later. `pixels` is the side length in device pixels.
  virtual void requestThumbnail(const QString& key, int pixels) = 0;
  /// A null image is shown as a warning icon.
  void setThumbnail(const QString& key, const QImage& image, const QString& details = {});
  ThumbnailRenderer& thumbnails() { return thumbnails_; }

  void paintEvent(QPaintEvent* event) override;
  Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }

 private:
  void requestNextThumbnail();

  ThumbnailRenderer thumbnails_;
  DelayTimer thumbnailTimer_{0, [this] { requestNextThumbnail(); }};
  QString emptyText_;
  QStringList filter_;
  bool isPending_ = false;
};

}  // namespace limen::ui
