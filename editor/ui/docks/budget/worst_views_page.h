// Searches for the most expensive views on a worker thread, and moves the camera to them.
#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QThreadPool>
#include <atomic>

#include "editor/checks/analysis/worst_views.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class WorstViewsPage : public QWidget {
  Q_OBJECT

 public:
  WorstViewsPage(Document& document, ViewState& viewState, PlayController& playController);
  ~WorstViewsPage() override { cancel(); }

  void search();
  bool isSearching() const { return cancelToken_ != nullptr; }

 private:
  /// The partial results are still listed.
  void cancel();
  void showResults(std::vector<checks::CostlyView> views, const QString& state);
  void showState(const QString& state);
  void goTo(const checks::CostlyView& view);

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  QPushButton* button_ = new QPushButton;
  QProgressBar* progress_ = new QProgressBar;
  QLabel* statusLabel_ = new QLabel;
  ReportList<QTreeWidget>* list_ = new ReportList<QTreeWidget>;
  std::vector<checks::CostlyView> views_;
  std::shared_ptr<std::atomic_bool> cancelToken_;  // the running search's cancel flag; null when idle
  bool isOutdated_ = false;
  QThreadPool worker_;
};

}  // namespace limen::ui
