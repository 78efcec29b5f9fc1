#include "editor/ui/docks/level_panel.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "editor/edits/property_edits.h"
#include "editor/ui/widgets/row_selection.h"

namespace limen::ui {

LevelPanel::LevelPanel(Document& document, ViewState& viewState)
    : document_(document), viewState_(viewState), model_(new LevelTreeModel(document, this)) {
  setModel(model_);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(NoEditTriggers);
  setDragDropMode(DragDrop);
  setDefaultDropAction(Qt::MoveAction);
  setAutoExpandDelay(600);
  setExpandsOnDoubleClick(false);
  header()->setStretchLastSection(false);
  header()->setMinimumSectionSize(0);
  header()->setDefaultSectionSize(22);
  header()->setSectionResizeMode(LevelTreeModel::kName, QHeaderView::Stretch);

  const auto expandSpaces = [this] {
    constexpr std::size_t kMaxExpandedSpaces = 8;
    const Level& level = document_.level();
    collapseAll();
    expanded_ = {Ref{Kind::space, spawnOf(level).space}};
    if (level.spaces.size() <= kMaxExpandedSpaces)
      level.spaces.forEach([&](const Space& space) { expanded_.insert(refOf(space)); });
    scroll_ = 0;
    restoreView();
  };
  expandSpaces();
  connect(&document, &Document::replaced, this, expandSpaces);
  connect(&document, &Document::selectionChanged, this, &LevelPanel::showSelection);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LevelPanel::applySelection);
  connect(model_, &LevelTreeModel::modelAboutToBeReset, this, [this] { scroll_ = verticalScrollBar()->value(); });
  connect(model_, &LevelTreeModel::modelReset, this, &LevelPanel::restoreView);
  connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) { expanded_.insert(model_->refAt(row)); });
  connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { expanded_.erase(model_->refAt(row)); });
  connect(this, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
    if (const auto ref = model_->refAt(index)) viewState_.goTo(*ref);
  });
}

void LevelPanel::restoreView() {
  for (const std::optional<Ref>& ref : std::set(expanded_)) {
    expand(ref ? model_->indexOf(*ref) : model_->index(model_->rowCount() - 1, 0));
  }
  executeDelayedItemsLayout();
  verticalScrollBar()->setValue(scroll_);
  showSelection();
}

void LevelPanel::showSelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  std::vector<QModelIndex> indices;
  for (const Ref& ref : document_.selection()) {
    if (const QModelIndex index = model_->indexOf(ref); index.isValid()) indices.push_back(index);
  }
  if (!indices.empty()) {
    selectionModel()->setCurrentIndex(indices.back(), QItemSelectionModel::NoUpdate);
    scrollTo(indices.back());
  }
  selectRows(*this, indices);
}

void LevelPanel::applySelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  Selection selection;
  for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
    if (const auto ref = model_->refAt(index); ref && index.column() == LevelTreeModel::kName)
      selection.push_back(*ref);
  }
  document_.select(std::move(selection));
}

void LevelPanel::renameSelected() {
  const Selection& selection = document_.selection();
  if (!selection.empty()) edit(model_->indexOf(selection.back()));
}

void LevelPanel::mousePressEvent(QMouseEvent* event) {
  const QModelIndex index = indexAt(event->position().toPoint());
  const std::optional<Ref> ref = model_->refAt(index);
  if (event->button() != Qt::LeftButton || index.column() <= LevelTreeModel::kName || !ref ||
      !findSpaceEntry(document_.level(), *ref)) {
    return QTreeView::mousePressEvent(event);
  }
  const Property& property = *findProperty(ref->kind, index.column() == LevelTreeModel::kHidden ? "hidden" : "locked");
  document_.history().apply(tr("Change %1").arg(QString::fromStdString(property.label)), [&](Draft& draft) {
    return changeProperty(draft.level, {*ref}, property, [](const Value& on) { return !std::get<bool>(on); });
  });
}

}  // namespace limen::ui
