// The Problems dock: what `limen check` finds, with a way to go to each, fix it, or mark it as intended.
#pragma once

#include "editor/checks/problems.h"
#include "editor/document/background_checker.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"

class QCheckBox;
class QPushButton;

namespace limen::ui {

class ProblemsPanel : public QWidget {
  Q_OBJECT

 public:
  ProblemsPanel(Document& document, ViewState& viewState, PlayController& playController, BackgroundChecker& inspector,
                QWidget* parent = nullptr);

 private:
  class Model;
  /// One undo step. A problem that an edit has changed meanwhile is fixed as it now is.
  void fixChosen();
  void rebuild();
  void showChoice();
  std::vector<checks::Problem> chosen() const;

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  BackgroundChecker& inspector_;
  Model* model_;
  ReportList<QTreeView>* list_;
  QPushButton* fix_;
  QPushButton* intend_;
  QCheckBox* showsIntended_;
  bool isRebuilding_ = false;
};

QIcon iconOf(checks::Severity severity);

}  // namespace limen::ui
