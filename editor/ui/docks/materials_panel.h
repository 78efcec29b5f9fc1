// The Materials dock: the level's materials and the blockout set, by name, to drag onto faces.
#pragma once

#include "editor/document/document.h"
#include "editor/edits/selection.h"
#include "editor/ui/state/tool_state.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::ui {

class CommandRegistry;

class MaterialsPanel : public ThumbnailGrid {
  Q_OBJECT

 public:
  /// Registers the `material.` commands.
  MaterialsPanel(Document& document, ToolState& toolState, CommandRegistry& commands);

  /// Puts it in a new widget, under a search field and a slider for the thumbnails' size.
  QWidget* withControls();

 protected:
  void requestThumbnail(const QString& key, int pixels) override;
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void startDrag(Qt::DropActions actions) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void rebuild(const Changes& changes);
  /// Null if the material no longer exists.
  const Material* materialAt(const QString& key) const;
  QString selectedKey() const { return selectedItems().empty() ? QString() : keyOf(*selectedItems().front()); }
  /// Calls `use` with the selected material, as one undo step. A blockout material is first added to the level.
  void useSelected(const QString& undoText, const std::function<void(Draft&, const Id&)>& use);
  void addUsageCommands();
  void addFolder();
  void chooseReplacement();
  void duplicateSelected();
  void deleteSelected();
  void selectTile(const Id& material);
  bool hasPaintableSelection() const;

  Document& document_;
  ToolState& toolState_;
  CommandRegistry& commands_;
  std::map<Id, int> versions_;
  bool isDragging_ = false;
};

}  // namespace limen::ui
