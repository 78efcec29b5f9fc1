// The Budget dock: the recursion limits with the last frame's statistics, its view tree, and the worst-view search.
#pragma once

#include <QTabWidget>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

class BudgetPanel : public QTabWidget {
  Q_OBJECT

 public:
  enum Page { kLimits, kViews, kWorst };

  BudgetPanel(Document& document, ViewState& viewState, PlayController& playController);
};

}  // namespace limen::ui
