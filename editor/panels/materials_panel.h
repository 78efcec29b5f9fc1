// The Materials dock: the level's materials, then the blockout set, to drag onto faces.
#pragma once

#include "editor/edits/selection.h"
#include "editor/panels/gallery.h"

namespace limen {

class Commands;
class Document;

class MaterialsPanel : public Gallery {
  Q_OBJECT

 public:
  /// It adds the `material.` commands.
  MaterialsPanel(Document& document, Commands& commands);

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
  Commands& commands_;
  std::map<Id, int> versions_;
  bool isDragging_ = false;
};

}  // namespace limen
