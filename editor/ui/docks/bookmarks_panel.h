// The Bookmarks dock: places of the camera that are kept in the level.
#pragma once

#include <QTreeWidget>

#include "editor/engine/level/level.h"
#include "editor/ui/state/view_state.h"

class QMenu;

namespace limen::ui {

class CommandRegistry;
class ViewportLayout;

class BookmarksPanel : public QTreeWidget {
  Q_OBJECT

 public:
  /// It adds the `bookmark.` commands.
  BookmarksPanel(Document& document, ViewState& viewState, StatusMessages& status, ViewportLayout& views,
                 CommandRegistry& commands, QWidget* parent = nullptr);

  QSize sizeHint() const override { return {220, 120}; }
  /// One item a bookmark, which goes there.
  void fill(QMenu& menu);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  /// Letters are the tools' shortcuts.
  void keyboardSearch(const QString& /*search*/) override {}

 private:
  void addCommands();
  void rebuild();
  /// Empty while no row is chosen.
  Id chosen() const;
  void choose(const Id& id);
  QString shortcutTo(std::size_t index) const;
  void keepCameraAs(const Id& id, const QString& step);
  void add();
  void goTo(const Id& id);
  void takeName(QTreeWidgetItem* row);

  Document& document_;
  ViewState& viewState_;
  StatusMessages& status_;
  ViewportLayout& views_;
  CommandRegistry& commands_;
};

}  // namespace limen::ui
