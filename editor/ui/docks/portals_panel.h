// The Portals dock: pairs, one-way links and loose ends, with their mask IDs.
#pragma once

#include <QTreeWidget>
#include <set>

#include "editor/edits/selection.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

class PortalsPanel : public QTreeWidget {
  Q_OBJECT

 public:
  enum Column { kPortal, kSpace, kMask };

  PortalsPanel(Document& document, ViewState& viewState, QWidget* parent = nullptr);

  QSize sizeHint() const override { return {260, 220}; }

 protected:
  void resizeEvent(QResizeEvent* event) override;
  /// Letters are the tools' shortcuts.
  void keyboardSearch(const QString& /*search*/) override {}

 private:
  void follow();
  void rebuild();
  void fitColumns();
  void showSelection();
  void takeSelection();

  Document& document_;
  ViewState& viewState_;
  Table<Portal> listed_;
  std::set<Id> ruledEnds_;
  int namesWidth_ = 0;
  int spacesWidth_ = 0;
  bool syncing_ = false;
};

}  // namespace limen::ui
