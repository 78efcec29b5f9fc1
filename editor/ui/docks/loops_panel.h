// The Loops dock: lists the portal loops, and how one lap of each transforms the player.
#pragma once

#include "editor/document/background_checker.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class LoopsPanel : public ReportList<QTreeWidget> {
 public:
  LoopsPanel(Document& document, ViewState& viewState, BackgroundChecker& checker);

 private:
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  BackgroundChecker& checker_;
};

}  // namespace limen::ui
