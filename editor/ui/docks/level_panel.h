// The Level dock: a tree view of the spaces and their entries.
#pragma once

#include <set>

#include "editor/ui/docks/level_tree_model.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class LevelPanel : public DockView<QTreeView> {
  Q_OBJECT

 public:
  LevelPanel(Document& document, ViewState& viewState);

  /// A page with the filter above this tree. Enter in its search field selects what matches.
  QWidget* withControls();

  /// Starts editing the id of the last selected entry in place.
  void renameSelected();

  QSize sizeHint() const override { return {260, 420}; }

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void showSelection();
  void applySelection();
  void restoreView();

  Document& document_;
  ViewState& viewState_;
  LevelTreeModel* model_;
  std::set<std::optional<Ref>> expanded_;
  int scroll_ = 0;
  bool syncing_ = false;
};

}  // namespace limen::ui
