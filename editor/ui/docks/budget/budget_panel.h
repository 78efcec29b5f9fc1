// The Budget dock: the recursion settings beside what the last frame cost, that frame's views, and the worst views.
#pragma once

#include <QTabWidget>

#include "editor/ui/state/view_state.h"

namespace limen::ui {

class BudgetPanel : public QTabWidget {
  Q_OBJECT

 public:
  enum Page { kLimits, kViews, kWorst };

  BudgetPanel(Document& document, ViewState& viewState, PlayController& playController, QWidget* parent = nullptr);
};

}  // namespace limen::ui
