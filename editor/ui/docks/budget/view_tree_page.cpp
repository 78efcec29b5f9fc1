#include "editor/ui/docks/budget/view_tree_page.h"

#include <QScrollBar>

namespace limen::ui {

ViewTreePage::ViewTreePage(Document& document, ViewState& viewState) : document_(document), viewState_(viewState) {
  setObjectName("viewTree");
  setHeaderLabels({tr("Portal"), tr("Mask"), tr("Pixels"), tr("Triangles")});
  setIndentation(8);
  setItemsExpandable(false);
  // The numeric columns come first, so that a deep tree cannot push them out of view.
  header()->moveSection(kPortal, kTriangles);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(kPortal, QHeaderView::ResizeToContents);
  for (const auto& [column, widest] :
       {std::pair(kMask, tr("Mask")), {kPixels, "0000000"}, {kTriangles, tr("too many")}}) {
    setColumnWidth(column, fontMetrics().horizontalAdvance(widest) + 12);
    headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  connect(&viewState, &ViewState::frameDrawn, this, &ViewTreePage::onFrameDrawn);
  connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
    const Ref portal{Kind::portal, item->data(kPortal, Qt::UserRole).toString().toStdString()};
    if (exists(document_.level(), portal)) document_.select({portal});
  });
}

void ViewTreePage::showEvent(QShowEvent* event) {
  QTreeWidget::showEvent(event);
  emit viewState_.redrawRequested();
}

std::pair<QString, QString> ViewTreePage::closedReasonFor(const renderer::View& view) const {
  using enum renderer::ViewStatus;
  const Recursion& limits = document_.level().settings.recursion;
  if (view.status == unlinked) return {tr("no link"), tr("It leads nowhere.")};
  if (!viewState_.viewOptions().portalViews) return {tr("views off"), tr("View > Portal Views is off.")};
  if (view.status == tooSmall)
    return {tr("too small"), tr("It covers less than Min pixels, %1.").arg(limits.minPixels)};
  if (view.status == tooMany) return {tr("too many"), tr("Larger views used up Max views, %1.").arg(limits.maxViews)};
  if (view.status == tooSimilar) {
    return {tr("too alike"),
            tr("It reuses its outer view, which differs by less than Camera error, %1.").arg(limits.maxCameraError)};
  }
  const Portal& portal = *document_.level().portals.find(document_.scene().portalId(view.portal));
  const int portalDepth = portal.maxDepth.value_or(limits.maxDepth);
  const QString limit = portalDepth < limits.maxDepth ? tr("It is %1 deep, and its own Max depth is %2.")
                                                      : tr("It is %1 deep, and the level's Max depth is %2.");
  return {tr("too deep"), limit.arg(view.depth).arg(std::min(portalDepth, limits.maxDepth))};
}

void ViewTreePage::onFrameDrawn(const renderer::FrameResult& result) {
  if (!isVisible()) return;
  const scene::LevelScene& scene = document_.scene();
  latest_.clear();
  for (const renderer::View& view : result.viewTree.views) {
    Row row{view.parent};
    row.texts = {{}, {}, QString::number(std::llround(view.pixels)), QString::number(result.triangles[latest_.size()])};
    if (view.parent == renderer::kNone) {
      row.texts[kPortal] = tr("in %1").arg(QString::fromStdString(scene.spaceId(view.space)));
    } else {
      row.texts[kPortal] = row.portal = QString::fromStdString(scene.portalId(view.portal));
      row.texts[kMask] = QString::number(scene.scene().portals[view.portal].maskId);
    }
    if (!view.isOpen()) std::tie(row.texts[kTriangles], row.whyClosed) = closedReasonFor(view);
    latest_.push_back(std::move(row));
  }
  if (!rebuildTimer_.isActive()) rebuildTimer_.start();
}

void ViewTreePage::rebuild() {
  const auto keyOf = [](const Row& row) { return std::tie(row.parent, row.portal); };
  if (!std::ranges::equal(latest_, shown_, {}, keyOf, keyOf)) {
    const int scroll = verticalScrollBar()->value();
    clear();
    items_.clear();
    for (const Row& row : latest_) {
      items_.push_back(new QTreeWidgetItem(row.parent == renderer::kNone ? nullptr : items_[row.parent]));
      items_.back()->setData(kPortal, Qt::UserRole, row.portal);
      for (const int column : {kMask, kPixels, kTriangles})
        items_.back()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    if (!items_.empty()) addTopLevelItem(items_.front());
    expandAll();
    verticalScrollBar()->setValue(scroll);
  }
  shown_ = latest_;
  for (std::size_t index = 0; index < shown_.size(); ++index) {
    const Row& row = shown_[index];
    for (const int column : {kPortal, kMask, kPixels, kTriangles}) {
      items_[index]->setText(column, row.texts[column]);
      items_[index]->setToolTip(column, row.whyClosed.isEmpty() ? QString() : tr("Closed. %1").arg(row.whyClosed));
      items_[index]->setData(column, Qt::ForegroundRole, row.whyClosed.isEmpty() ? QVariant() : palette().brightText());
    }
  }
}

}  // namespace limen::ui
