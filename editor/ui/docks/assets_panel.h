// The Assets dock: the models and images in the level's folder, or in a chosen one, to drag into a viewport.
#pragma once

#include <QFileSystemWatcher>

#include "editor/ui/state/tool_state.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::ui {

class CommandRegistry;

class AssetsPanel : public ThumbnailGrid {
  Q_OBJECT

 public:
  /// Registers the commands that choose its folder.
  AssetsPanel(Document& document, ToolState& toolState, PlayController& playController, StatusMessages& status,
              CommandRegistry& commands);

 protected:
  void requestThumbnail(const QString& key, int pixels) override;
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Empty if the level is unsaved and no folder was chosen.
  QString folder() const;
  void rescan();
  void addToLevel(const QString& file);

  Document& document_;
  ToolState& toolState_;
  PlayController& playController_;
  StatusMessages& status_;
  QString chosenFolder_;
  QFileSystemWatcher watcher_;
  DelayTimer rescanTimer_{300, [this] { rescan(); }};
  bool isStale_ = true;
};

}  // namespace limen::ui
