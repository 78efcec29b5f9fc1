#include "editor/ui/docks/budget/view_tree_page.h"

#include <QScrollBar>

namespace limen::ui {
namespace {

/// Returns a short label and a full sentence.
std::pair<QString, QString> closedReasonFor(const renderer::View& view, Document& document, ViewState& viewState,
                                            const Id& portal) {
  const Recursion& limits = document.level().settings.recursion;
  if (view.status == renderer::ViewStatus::unlinked) return {QObject::tr("no link"), QObject::tr("It leads nowhere.")};
  if (!viewState.viewOptions().portalViews)
    return {QObject::tr("views off"), QObject::tr("View > Portal Views is off.")};
  if (view.status == renderer::ViewStatus::tooSmall) {
    return {QObject::tr("too small"), QObject::tr("It covers less than Min pixels, %1.").arg(limits.minPixels)};
  }
  if (view.status == renderer::ViewStatus::tooMany) {
    return {QObject::tr("too many"), QObject::tr("Larger views used up Max views, %1.").arg(limits.maxViews)};
  }
  if (view.status == renderer::ViewStatus::tooSimilar) {
    return {QObject::tr("too alike"),
            QObject::tr("It reuses its outer view, which differs by less than Camera error, %1.")
                .arg(limits.maxCameraError)};
  }
  const int portalDepth = document.level().portals.find(portal)->maxDepth.value_or(limits.maxDepth);
  const QString limit = portalDepth < limits.maxDepth ? QObject::tr("It is %1 deep, and its own Max depth is %2.")
                                                      : QObject::tr("It is %1 deep, and the level's Max depth is %2.");
  return {QObject::tr("too deep"), limit.arg(view.depth).arg(std::min(portalDepth, limits.maxDepth))};
}

}  // namespace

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
  rebuildTimer_.setSingleShot(true);
  rebuildTimer_.setInterval(250);
  connect(&rebuildTimer_, &QTimer::timeout, this, &ViewTreePage::rebuild);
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
    if (!view.isOpen())
      std::tie(row.texts[kTriangles], row.whyClosed) =
          closedReasonFor(view, document_, viewState_, scene.portalId(view.portal));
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
