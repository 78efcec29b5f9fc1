// The Level dock: spaces and what they hold.
#pragma once

#include <QTreeView>
#include <set>

#include "editor/ui/docks/level_tree_model.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

class LevelPanel : public QTreeView {
  Q_OBJECT

 public:
  LevelPanel(Document& document, ViewState& viewState, QWidget* parent = nullptr);

  /// Opens the id of the last selected thing for typing.
  void renameSelected();

  QSize sizeHint() const override { return {260, 420}; }

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  /// Letters are the tools' shortcuts.
  void keyboardSearch(const QString& /*search*/) override {}

 private:
  void showSelection();
  void takeSelection();
  void restoreView();

  Document& document_;
  ViewState& viewState_;
  LevelTreeModel* tree_;
  std::set<std::optional<Ref>> expanded_;
  int scroll_ = 0;
  bool syncing_ = false;
};

}  // namespace limen::ui
