// The Loops dock: what one lap of each loop does to the player.
#pragma once

#include "editor/panels/report_list.h"
#include "editor/viewport/view_state.h"

namespace limen {

class Inspector;

class LoopsPanel : public ReportList<QTreeWidget> {
 public:
  LoopsPanel(Document& document, ViewState& viewState, Inspector& inspector);

 private:
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  Inspector& inspector_;
};

}  // namespace limen
