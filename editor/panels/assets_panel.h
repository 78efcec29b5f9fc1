// The Assets dock: the models and pictures in the level's folder, or in another, to drag into a view.
#pragma once

#include <QFileSystemWatcher>

#include "editor/panels/gallery.h"
#include "editor/viewport/tool_state.h"

namespace limen {

class Commands;

class AssetsPanel : public Gallery {
  Q_OBJECT

 public:
  /// It adds the commands that choose its folder.
  AssetsPanel(Document& document, ToolState& toolState, PlayController& playController, StatusMessages& status,
              Commands& commands);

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

}  // namespace limen
