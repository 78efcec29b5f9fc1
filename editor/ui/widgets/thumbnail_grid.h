// A grid of named pictures to drag from. Pictures are made one at a time, and only for what is in sight.
#pragma once

#include <QListWidget>
#include <QTimer>

#include "editor/ui/widgets/thumbnail_renderer.h"

namespace limen::ui {

class ThumbnailGrid : public QListWidget {
  Q_OBJECT

 public:
  ThumbnailGrid();

  QSize sizeHint() const override { return {250, 200}; }

 protected:
  struct Tile {
    QString key;
    QString name;
    QString tip;
    QString version;  ///< its picture is made again when this changes
  };
  /// Tiles that were there before keep their pictures, and the choice stays.
  void setTiles(const std::vector<Tile>& tiles);
  static QString keyOf(const QListWidgetItem& item) { return item.data(Qt::UserRole).toString(); }
  void setEmptyText(const QString& text) { emptyText_ = text; }

  /// It must lead to setPicture(), now or later. `side` is in device pixels.
  virtual void illustrate(const QString& key, int side) = 0;
  /// A null picture shows as a warning sign.
  void setPicture(const QString& key, const QImage& picture, const QString& remark = {});
  ThumbnailRenderer& thumbnails() { return thumbnails_; }

  void paintEvent(QPaintEvent* event) override;
  /// Letters are the tools' shortcuts.
  void keyboardSearch(const QString& /*search*/) override {}
  Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }

 private:
  QListWidgetItem* nextToIllustrate() const;

  ThumbnailRenderer thumbnails_;
  QTimer soon_;
  QString emptyText_;
  bool isDrawing_ = false;
};

}  // namespace limen::ui
