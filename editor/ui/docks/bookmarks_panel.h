// The Bookmarks dock: camera positions that are saved in the level.
#pragma once

#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

class QMenu;

namespace limen::ui {

class CommandRegistry;
class ViewportLayout;

class BookmarksPanel : public DockView<QTreeWidget> {
  Q_OBJECT

 public:
  /// Registers the `bookmark.` commands.
  BookmarksPanel(Document& document, ViewState& viewState, StatusMessages& status, ViewportLayout& viewports,
                 CommandRegistry& commands);

  QSize sizeHint() const override { return {220, 120}; }
  /// Adds one item per bookmark, which moves the camera to it.
  void fillMenu(QMenu& menu);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void addCommands();
  void rebuild();
  /// Empty if no row is selected.
  Id selectedId() const;
  void selectBookmark(const Id& id);
  QString shortcutFor(std::size_t index) const;
  void saveCameraAs(const Id& id, const QString& undoText);
  void add();
  void goTo(const Id& id);
  void applyRename(QTreeWidgetItem* row);

  Document& document_;
  ViewState& viewState_;
  StatusMessages& status_;
  ViewportLayout& viewports_;
  CommandRegistry& commands_;
};

}  // namespace limen::ui
