#include "editor/ui/docks/level_panel.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "editor/edits/property_edits.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/row_selection.h"
#include "editor/ui/widgets/search_field.h"

namespace limen::ui {

namespace {

/// Its first item matches everything. It lists the others only when it is opened.
class FilterBox : public QComboBox {
 public:
  FilterBox(const QString& name, const QString& any, std::function<std::set<std::string>()> choices)
      : choices_(std::move(choices)) {
    setObjectName(name);
    setAccessibleName(any);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    addItem(any);
  }

  std::string choice() const { return currentIndex() > 0 ? currentText().toStdString() : ""; }

  void showPopup() override {
    const QSignalBlocker blocker(this);
    const std::string current = choice();
    std::set<std::string> choices = choices_();
    if (!current.empty()) choices.insert(current);
    model()->removeRows(1, count() - 1);
    for (const std::string& one : choices) {
      addItem(QString::fromStdString(one));
      if (one == current) setCurrentIndex(count() - 1);
    }
    QComboBox::showPopup();
  }

 private:
  std::function<std::set<std::string>()> choices_;
};

std::set<std::string> kindsIn(const Level& level) {
  std::set<std::string> kinds;
  for (const Kind kind : kSpaceEntryKinds)
    forEachEntry(level, kind, [&](const Entry& entry) {
      std::ranges::move(kindsOf(level, refOf(kind, entry)), std::inserter(kinds, kinds.end()));
    });
  return kinds;
}

}  // namespace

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
  connect(model_, &LevelTreeModel::dataChanged, viewport(), qOverload<>(&QWidget::update));
  connect(model_, &LevelTreeModel::modelReset, this, &LevelPanel::restoreView);
  connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) {
    if (model_->filter().isEmpty()) expanded_.insert(model_->refAt(row));
  });
  connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { expanded_.erase(model_->refAt(row)); });
  connect(this, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
    if (const auto ref = model_->refAt(index)) viewState_.goTo(*ref);
  });
}

QWidget* LevelPanel::withControls() {
  QLineEdit* search = makeSearchField("levelSearch", tr("Search the level by name or kind"));
  search->setToolTip(tr("Enter selects what is found."));
  auto* kind = new FilterBox("levelKind", tr("Any kind"), [this] { return kindsIn(document_.level()); });
  auto* material = new FilterBox("levelMaterial", tr("Any material"), [this] {
    std::set<std::string> ids;
    document_.level().materials.forEach([&](const Material& one) { ids.insert(one.id); });
    return ids;
  });
  const auto applyFilter = [=, this] {
    model_->setFilter({search->text().trimmed().toStdString(), kind->choice(), material->choice()});
  };
  connect(search, &QLineEdit::textChanged, this, applyFilter);
  connect(search, &QLineEdit::returnPressed, this, [this] {
    const EntryFilter& filter = model_->filter();
    const Ref space{Kind::space, filter.words};
    const bool namesSpace = exists(document_.level(), space) && filter.matches(document_.level(), space);
    if (!filter.isEmpty()) document_.select(namesSpace ? Selection{space} : model_->matches());
    setFocus();
  });
  connect(&document_, &Document::replaced, search, &QLineEdit::clear);
  for (QComboBox* box : {kind, material}) {
    connect(box, &QComboBox::currentIndexChanged, this, applyFilter);
    connect(&document_, &Document::replaced, box, [box] { box->setCurrentIndex(0); });
  }
  auto* page = new QWidget;
  auto* boxes = makeLayout<QHBoxLayout>(nullptr, {{kind, 1}, {material, 1}}, {.spacing = 3});
  makeLayout<QVBoxLayout>(
      page, {makeLayout<QVBoxLayout>(nullptr, {search, boxes}, {.margins = QMargins(4, 0, 4, 0), .spacing = 3}), this},
      {.margins = QMargins(), .spacing = 3});
  page->setFocusProxy(this);
  return page;
}

void LevelPanel::restoreView() {
  if (!model_->filter().isEmpty()) expandAll();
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
