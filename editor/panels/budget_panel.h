// The Budget dock: the recursion settings, beside what the last frame cost.
#pragma once

#include <QScrollArea>

namespace limen {

class Workspace;

class BudgetPanel : public QScrollArea {
  Q_OBJECT

 public:
  explicit BudgetPanel(Workspace& workspace, QWidget* parent = nullptr);

  /// Room for every row.
  QSize minimumSizeHint() const override { return widget()->minimumSizeHint(); }
};

}  // namespace limen
