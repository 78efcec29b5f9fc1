// The Budget dock: the recursion settings beside what the last frame cost, that frame's views, and the worst views.
#pragma once

#include <QTabWidget>

namespace limen {

class Workspace;

class BudgetPanel : public QTabWidget {
  Q_OBJECT

 public:
  enum Page { kLimits, kViews, kWorst };

  explicit BudgetPanel(Workspace& workspace, QWidget* parent = nullptr);
};

}  // namespace limen
