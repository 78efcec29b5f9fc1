// Searches for the views that cost the most, in the background, and takes the camera to them.
#pragma once

#include <QThreadPool>
#include <atomic>

#include "editor/checks/analysis/worst_views.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace limen::ui {

class WorstViewsPage : public QWidget {
  Q_OBJECT

 public:
  WorstViewsPage(Document& document, ViewState& viewState, PlayController& playController);
  ~WorstViewsPage() override { cancel(); }

  void search();
  bool isSearching() const { return cancelled_ != nullptr; }

 private:
  /// What has been found so far is still listed.
  void cancel();
  void list(std::vector<checks::CostlyView> views, const QString& state);
  void showState(const QString& state);
  void goTo(const checks::CostlyView& view);

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  QPushButton* button_;
  QProgressBar* progress_;
  QLabel* state_;
  ReportList<QTreeWidget>* list_;
  std::vector<checks::CostlyView> views_;
  std::shared_ptr<std::atomic_bool> cancelled_;  // of the search that is running
  bool isOutdated_ = false;
  QThreadPool worker_;
};

}  // namespace limen::ui
