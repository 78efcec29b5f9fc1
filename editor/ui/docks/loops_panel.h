// The Loops dock: what one lap of each loop does to the player.
#pragma once

#include "editor/document/background_checker.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"

namespace limen::ui {

class LoopsPanel : public ReportList<QTreeWidget> {
 public:
  LoopsPanel(Document& document, ViewState& viewState, BackgroundChecker& inspector);

 private:
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  BackgroundChecker& inspector_;
};

}  // namespace limen::ui
