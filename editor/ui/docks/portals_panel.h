// The Portals dock: pairs, one-way links and unlinked portals, with their mask IDs.
#pragma once

#include <set>

#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class PortalsPanel : public DockView<QTreeWidget> {
  Q_OBJECT

 public:
  enum Column { kPortal, kSpace, kMask };

  PortalsPanel(Document& document, ViewState& viewState);

  QSize sizeHint() const override { return {260, 220}; }

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void onLevelChanged();
  void rebuild();
  void fitColumns();
  void showSelection();
  void applySelection();

  Document& document_;
  ViewState& viewState_;
  Table<Portal> listed_;
  std::set<Id> ruleLinked_;
  int namesWidth_ = 0;
  int spacesWidth_ = 0;
  bool syncing_ = false;
};

}  // namespace limen::ui
