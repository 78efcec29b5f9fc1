#include "editor/ui/docks/portals_panel.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSpinBox>
#include <QStyledItemDelegate>

#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/level_overlay.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/row_selection.h"

namespace limen::ui {
namespace {

/// An end's row holds its id in the first column, and its own mask ID, or 0, in the last.
constexpr int kValueRole = Qt::UserRole;

Ref portalIn(const QModelIndex& index) {
  return {Kind::portal, index.siblingAtColumn(PortalsPanel::kPortal).data(kValueRole).toString().toStdString()};
}

/// "garden ⇄ hall". For a scaling link it goes on with what an end does: that of a pair which shrinks you.
QString spacesLinked(const Portal& entry, const Portal& exit, bool paired) {
  const bool isReversed = paired && warpScale(entry, exit) > 1;
  const std::string effect = tools::describeScaling(isReversed ? warpScale(exit, entry) : warpScale(entry, exit));
  return QString::fromStdString(entry.space + (paired ? " ⇄ " + exit.space : " → " + exit.id) +
                                (effect.empty() ? "" : " · " + (isReversed ? exit : entry).id + ' ' + effect));
}

class MaskDelegate : public QStyledItemDelegate {
 public:
  MaskDelegate(Document& document, QObject* parent) : QStyledItemDelegate(parent), document_(document) {}

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                        const QModelIndex& /*index*/) const override {
    auto* box = new QSpinBox(parent);
    box->setRange(0, 255);
    box->setSpecialValueText(tr("auto"));
    box->setButtonSymbols(QSpinBox::NoButtons);
    return box;
  }

  void setEditorData(QWidget* editor, const QModelIndex& index) const override {
    static_cast<QSpinBox*>(editor)->setValue(index.data(kValueRole).toInt());
  }

  void setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const override {
    auto* box = static_cast<QSpinBox*>(editor);
    box->interpretText();
    // The edit rebuilds the list, which must not happen under the open editor.
    const auto apply = [&document = document_, portal = portalIn(index), number = box->value()] {
      Value mask;
      if (number != 0) mask = static_cast<double>(number);
      document.history().apply(tr("Change Mask ID"), [&](Draft& draft) {
        return limen::setProperty(draft.level, {portal}, *findProperty(Kind::portal, "mask_id"), mask);
      });
    };
    document_.tasks().post(document_, apply);
  }

 private:
  Document& document_;
};

}  // namespace

PortalsPanel::PortalsPanel(Document& document, ViewState& viewState, QWidget* parent)
    : QTreeWidget(parent), document_(document), viewState_(viewState) {
  setHeaderLabels({tr("Portal"), tr("Space"), tr("Mask")});
  setUniformRowHeights(true);
  setFrameShape(NoFrame);
  setIndentation(12);
  setTextElideMode(Qt::ElideMiddle);
  setRootIsDecorated(false);
  setItemsExpandable(false);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(NoEditTriggers);
  setItemDelegateForColumn(kMask, new MaskDelegate(document, this));
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(kPortal, QHeaderView::Stretch);
  header()->resizeSection(kMask, fontMetrics().horizontalAdvance(tr("Mask")) + 16);

  connect(&document, &Document::changed, this, &PortalsPanel::follow);
  connect(&document, &Document::selectionChanged, this, &PortalsPanel::showSelection);
  connect(this, &QTreeWidget::itemSelectionChanged, this, &PortalsPanel::takeSelection);
  connect(this, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
    const Ref portal = portalIn(index);
    if (index.column() == kMask && !portal.key.empty()) {
      edit(index);
    } else {
      viewState_.goTo(portal.key.empty() ? portalIn(model()->index(0, 0, index.siblingAtColumn(kPortal))) : portal);
    }
  });
  rebuild();
}

void PortalsPanel::follow() {
  const auto listing = [](const Portal& portal) {
    return std::tie(portal.space, portal.link, portal.maskId, portal.size.y);
  };
  bool stale = ruledEndsOf(document_.level()) != ruledEnds_;
  document_.level().portals.forEachChangeSince(
      listed_, [&](const Portal* old, const Portal* now) { stale |= !old || !now || listing(*old) != listing(*now); });
  if (stale) rebuild();
}

void PortalsPanel::rebuild() {
  const Level& level = document_.level();
  listed_ = level.portals;
  const auto masks = maskIdsOf(level);
  const auto widen = [this](int& width, const QString& text) {
    width = std::max(width, fontMetrics().horizontalAdvance(text) + 12);
  };
  namesWidth_ = spacesWidth_ = 0;
  widen(spacesWidth_, tr("Space"));
  const auto endRow = [&](const Portal& portal, QTreeWidgetItem* heading) {
    const QString id = QString::fromStdString(portal.id);
    auto* row =
        new QTreeWidgetItem(heading, {id, QString::fromStdString(portal.space), QString::number(masks.at(portal.id))});
    widen(namesWidth_, id);
    widen(spacesWidth_, row->text(kSpace));
    row->setIcon(kPortal, icon("portal"));
    row->setData(kPortal, kValueRole, id);
    row->setToolTip(kPortal,
                    plainTip(tr("%1\nIn %2. Double-click to go there.")
                                 .arg(QString::fromStdString(tools::describeLink(document_.geometry(), portal)),
                                      row->text(kSpace))));
    row->setData(kMask, kValueRole, portal.maskId.value_or(0));
    row->setToolTip(kMask, portal.maskId ? tr("Double-click to change it.") : tr("Assigned. Double-click to set it."));
    if (!portal.maskId) row->setForeground(kMask, palette().placeholderText());
    row->setFlags(row->flags() | Qt::ItemIsEditable);
  };
  const auto heading = [](const QString& text, const QString& picture) {
    auto* row = new QTreeWidgetItem({text});
    row->setIcon(kPortal, icon(picture));
    return row;
  };

  QList<QTreeWidgetItem*> headings;
  QTreeWidgetItem* loose = nullptr;
  QTreeWidgetItem* ruled = nullptr;
  ruledEnds_ = ruledEndsOf(level);
  for (const Portal* portal : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *portal);
    const bool paired = isPaired(level, *portal);
    if (portal->link.empty() && ruledEnds_.contains(portal->id)) {
      if (!ruled) headings << (ruled = heading(tr("Linked by rules"), "lightning"));
      endRow(*portal, ruled);
    } else if (!exit) {
      if (!loose) headings.prepend(loose = heading(tr("Loose ends"), "exclamation-triangle"));
      endRow(*portal, loose);
    } else if (!paired || level.portals.rank(portal->id) <= level.portals.rank(exit->id)) {
      headings << heading(spacesLinked(*portal, *exit, paired), paired ? "link-45deg" : "arrow-right");
      endRow(*portal, headings.back());
      if (paired && exit != portal) endRow(*exit, headings.back());
    }
  }
  {
    const QScopedValueRollback syncing(syncing_, true);
    const int scroll = verticalScrollBar()->value();
    clear();
    addTopLevelItems(headings);
    for (QTreeWidgetItem* row : headings) row->setFirstColumnSpanned(true);
    expandAll();
    verticalScrollBar()->setValue(scroll);
  }
  fitColumns();
  showSelection();
}

void PortalsPanel::resizeEvent(QResizeEvent* event) {
  QTreeWidget::resizeEvent(event);
  fitColumns();
}

void PortalsPanel::fitColumns() {
  // Names come first: the headings and tooltips give the spaces too.
  const int names = indentation() + style()->pixelMetric(QStyle::PM_SmallIconSize) + namesWidth_;
  setColumnHidden(kSpace, names + spacesWidth_ + columnWidth(kMask) > viewport()->width());
  setColumnWidth(kSpace, spacesWidth_);
}

void PortalsPanel::showSelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  const Selection portals = ofKind(document_.selection(), Kind::portal);
  const std::set<Ref> wanted(portals.begin(), portals.end());
  std::vector<QModelIndex> rows;
  for (QTreeWidgetItemIterator row(this); *row && !wanted.empty(); ++row) {
    if (const QModelIndex index = indexFromItem(*row); wanted.contains(portalIn(index))) rows.push_back(index);
  }
  if (!rows.empty()) scrollTo(rows.back());
  selectRows(*this, rows);
}

void PortalsPanel::takeSelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  Selection portals;
  const auto add = [&](const QTreeWidgetItem* row) {
    const Ref portal = portalIn(indexFromItem(row));
    if (!portal.key.empty() && std::ranges::count(portals, portal) == 0) portals.push_back(portal);
  };
  for (const QTreeWidgetItem* row : selectedItems()) {
    add(row);
    for (int end = 0; end < row->childCount(); ++end) add(row->child(end));
  }
  document_.select(std::move(portals));
}

}  // namespace limen::ui
