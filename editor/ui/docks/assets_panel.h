// The Assets dock: the models and pictures in the level's folder, or in another, to drag into a view.
#pragma once

#include <QFileSystemWatcher>

#include "editor/ui/state/tool_state.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::ui {

class CommandRegistry;

class AssetsPanel : public ThumbnailGrid {
  Q_OBJECT

 public:
  /// It adds the commands that choose its folder.
  AssetsPanel(Document& document, ToolState& toolState, PlayController& playController, StatusMessages& status,
              CommandRegistry& commands);

 protected:
  void illustrate(const QString& key, int side) override;
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Empty while the level has no file and none was chosen.
  QString folder() const;
  void rescan();
  void use(const QString& file);

  Document& document_;
  ToolState& toolState_;
  PlayController& playController_;
  StatusMessages& status_;
  QString chosenFolder_;
  QFileSystemWatcher watcher_;
  QTimer settle_;
  bool isStale_ = true;
};

}  // namespace limen::ui
