// The Prefabs dock: the level's prefabs and the prefab files near it, to drag into a viewport.
#pragma once

#include <QFileSystemWatcher>

#include "editor/ui/state/prefab_placement.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::ui {

class PrefabsPanel : public ThumbnailGrid {
  Q_OBJECT

 public:
  explicit PrefabsPanel(Document& document);

  /// A page with the search field above this list.
  QWidget* withControls();

 signals:
  void placementRequested(const limen::ui::PrefabChoice& choice);

 protected:
  void requestThumbnail(const QString& key, int pixels) override;
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  Tile tileOf(const PrefabChoice& choice) const;

  Document& document_;
  QFileSystemWatcher folderWatcher_;
  DelayTimer refreshTimer_{200, [this] { refresh(); }};
  int appearanceVersion_ = 0;  // counts the changes of materials and assets
  std::map<Id, int> versions_;
};

}  // namespace limen::ui
