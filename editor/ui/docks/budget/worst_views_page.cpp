#include "editor/ui/docks/budget/worst_views_page.h"

#include "editor/ui/docks/problems_panel.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

WorstViewsPage::WorstViewsPage(Document& document, ViewState& viewState, PlayController& playController)
    : document_(document), viewState_(viewState), playController_(playController) {
  button_->setObjectName("findWorstView");
  statusLabel_->setObjectName("searchState");
  statusLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  list_->setObjectName("worstViews");
  list_->setHeaderLabels({tr("Space"), tr("Views"), tr("Triangles")});
  list_->setPlaceholder(tr("Samples where a player can stand, and lists the costliest view of each space."));
  stretchFirstColumn(*list_, QHeaderView::ResizeToContents);
  auto* top = makeLayout<QHBoxLayout>(nullptr, {button_, {progress_, 1}, {statusLabel_, 1}});
  makeLayout<QVBoxLayout>(this, {top, list_}, {.margins = QMargins(4, 4, 4, 0), .spacing = 4});

  connect(button_, &QPushButton::clicked, this, [this] { isSearching() ? cancel() : search(); });
  const auto visit = [this](QTreeWidgetItem* row) { goTo(views_.at(list_->indexOfTopLevelItem(row))); };
  connect(list_, &QTreeWidget::itemClicked, this, visit);
  connect(list_, &QTreeWidget::itemActivated, this, visit);
  connect(&document, &Document::changed, this, [this] {
    if (!std::exchange(isOutdated_, true) && !isSearching() && !views_.empty()) showState(tr("Edited since"));
  });
  connect(&document, &Document::replaced, this, [this] {
    cancel();
    showResults({}, {});
  });
  showState({});
}

void WorstViewsPage::search() {
  if (isSearching()) return;
  if (!document_.assets().pendingKeys().empty()) return document_.whenAssetsLoaded([this] { search(); });
  cancelToken_ = std::make_shared<std::atomic_bool>(false);
  isOutdated_ = false;
  progress_->setValue(0);
  showState({});
  worker_.start([this, cancelled = cancelToken_, level = document_.preview().committedLevel()] {
    int lastPercent = 0;
    const std::vector<checks::CostlyView> views = checks::findWorstViews(level, [&](double fraction) {
      const auto percent = static_cast<int>(100 * fraction);
      if (std::exchange(lastPercent, percent) != percent)
        QMetaObject::invokeMethod(this, [this, percent] { progress_->setValue(percent); });
      return !*cancelled;
    });
    QMetaObject::invokeMethod(this, [this, cancelled, views] {
      if (cancelled != cancelToken_) return;
      const bool isCutOff = !views.empty() && !views.front().cutOff.empty();
      showResults(views, *cancelled      ? tr("Cancelled")
                         : isOutdated_   ? tr("Edited since")
                         : views.empty() ? tr("Nowhere to stand")
                         : isCutOff      ? tr("Over budget")
                                         : tr("Within budget"));
      // Leave the camera alone if the user has cancelled or edited since.
      if (views.empty() || *cancelled || isOutdated_) return;
      list_->setCurrentItem(list_->topLevelItem(0));
      goTo(views.front());
    });
  });
}

void WorstViewsPage::cancel() {
  if (cancelToken_) *cancelToken_ = true;
}

void WorstViewsPage::showResults(std::vector<checks::CostlyView> views, const QString& state) {
  cancelToken_.reset();
  views_ = std::move(views);
  list_->clear();
  const QIcon error = iconOf(checks::Severity::error);
  for (const checks::CostlyView& view : views_) {
    auto* row = new QTreeWidgetItem(
        list_, {QString::fromStdString(view.space), QString::number(view.views), QString::number(view.triangles)});
    for (const int column : {1, 2}) row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    if (view.cutOff.empty()) continue;
    row->setIcon(0, error);
    row->setToolTip(0, plainTip(tr("%1 is visible here, but is drawn closed because of the Max views limit.")
                                    .arg(QString::fromStdString(view.cutOff))));
  }
  showState(state);
}

void WorstViewsPage::showState(const QString& state) {
  button_->setText(isSearching() ? tr("Cancel") : tr("Find the Worst View"));
  progress_->setVisible(isSearching());
  statusLabel_->setVisible(!isSearching());
  statusLabel_->setText(state);
}

void WorstViewsPage::goTo(const checks::CostlyView& view) {
  if (playController_.playSession() || !document_.level().spaces.contains(view.space)) return;
  viewState_.camera().setFromPose(view.space, view.eye, view.up);
  emit viewState_.redrawRequested();
}

}  // namespace limen::ui
