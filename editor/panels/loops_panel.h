// The Loops dock: what one lap of each loop does to the player.
#pragma once

#include "editor/panels/report_list.h"

namespace limen {

class Inspector;
class Workspace;

class LoopsPanel : public ReportList<QTreeWidget> {
 public:
  LoopsPanel(Workspace& workspace, Inspector& inspector);

 private:
  void rebuild();

  Workspace& workspace_;
  Inspector& inspector_;
};

}  // namespace limen
