// The Materials dock: the level's materials, then the blockout set, to drag onto faces.
#pragma once

#include "editor/document/document.h"
#include "editor/edits/selection.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::ui {

class CommandRegistry;

class MaterialsPanel : public ThumbnailGrid {
  Q_OBJECT

 public:
  /// It adds the `material.` commands.
  MaterialsPanel(Document& document, CommandRegistry& commands);

 protected:
  void illustrate(const QString& key, int side) override;
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void startDrag(Qt::DropActions actions) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void rebuild(const Changes& changes);
  /// Null where it has gone.
  const Material* materialAt(const QString& key) const;
  QString chosen() const { return selectedItems().empty() ? QString() : keyOf(*selectedItems().front()); }
  /// One undo step with the chosen material, which joins the level first if it is of the blockout set.
  void useChosen(const QString& step, const std::function<void(Draft&, const Id&)>& use);
  void choose(const Id& material);
  bool hasPaintableSelection() const;

  Document& document_;
  CommandRegistry& commands_;
  std::map<Id, int> versions_;
  bool isDragging_ = false;
};

}  // namespace limen::ui
