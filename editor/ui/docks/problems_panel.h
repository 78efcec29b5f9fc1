// The Problems dock: lists what `limen check` finds. Each problem can be revealed, fixed, or marked as intended.
#pragma once

#include <QCheckBox>
#include <QPushButton>

#include "editor/checks/problems.h"
#include "editor/document/background_checker.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class ProblemsPanel : public QWidget {
  Q_OBJECT

 public:
  ProblemsPanel(Document& document, ViewState& viewState, PlayController& playController, BackgroundChecker& checker);

 private:
  class Model;
  /// One undo step. If the level was edited since the last check, the problems are checked again first.
  void fixSelected();
  void rebuild();
  void updateButtons();
  std::vector<checks::Problem> selected() const;

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  BackgroundChecker& checker_;
  Model* model_;
  ReportList<QTreeView>* list_ = new ReportList<QTreeView>;
  QPushButton* fix_ = new QPushButton(icon("wrench"), {});
  QPushButton* markIntended_ = new QPushButton(icon("check2"), {});
  QCheckBox* showIntended_ = new QCheckBox;
  bool isRebuilding_ = false;
};

QIcon iconOf(checks::Severity severity);

}  // namespace limen::ui
