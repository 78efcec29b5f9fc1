#include "editor/ui/docks/portals_panel.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSpinBox>
#include <QStyledItemDelegate>

#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/level_overlay.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/row_selection.h"

namespace limen::ui {
namespace {

/// In a portal's row: its id in the first column, and its explicit mask ID (0 for automatic) in the last.
constexpr int kValueRole = Qt::UserRole;

Ref portalAtIndex(const QModelIndex& index) {
  return {Kind::portal, index.siblingAtColumn(PortalsPanel::kPortal).data(kValueRole).toString().toStdString()};
}

/// Such as "garden ⇄ hall", followed by the link's scaling if it has any. For a pair, it names the shrinking end.
QString linkHeading(const Portal& entrance, const Portal& exit, bool paired) {
  const bool isReversed = paired && warpScale(entrance, exit) > 1;
  const std::string scaling =
      tools::describeScaling(isReversed ? warpScale(exit, entrance) : warpScale(entrance, exit));
  return QString::fromStdString(entrance.space + (paired ? " ⇄ " + exit.space : " → " + exit.id) +
                                (scaling.empty() ? "" : " · " + (isReversed ? exit : entrance).id + ' ' + scaling));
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
    // Deferred: the edit rebuilds the list, which must not happen while the item editor is open.
    document_.tasks().post(document_, [&document = document_, portal = portalAtIndex(index), number = box->value()] {
      const Value mask = number == 0 ? Value() : Value(static_cast<double>(number));
      document.history().apply(tr("Change Mask ID"), [&](Draft& draft) {
        return limen::setProperty(draft.level, {portal}, *findProperty(Kind::portal, "mask_id"), mask);
      });
    });
  }

 private:
  Document& document_;
};

}  // namespace

PortalsPanel::PortalsPanel(Document& document, ViewState& viewState) : document_(document), viewState_(viewState) {
  setHeaderLabels({tr("Portal"), tr("Space"), tr("Mask")});
  setUniformRowHeights(true);
  setIndentation(12);
  setTextElideMode(Qt::ElideMiddle);
  setRootIsDecorated(false);
  setItemsExpandable(false);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(NoEditTriggers);
  setItemDelegateForColumn(kMask, new MaskDelegate(document, this));
  stretchFirstColumn(*this);
  header()->resizeSection(kMask, fontMetrics().horizontalAdvance(tr("Mask")) + 16);

  connect(&document, &Document::changed, this, &PortalsPanel::onLevelChanged);
  connect(&document, &Document::selectionChanged, this, &PortalsPanel::showSelection);
  connect(this, &QTreeWidget::itemSelectionChanged, this, &PortalsPanel::applySelection);
  connect(this, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
    const Ref portal = portalAtIndex(index);
    if (index.column() == kMask && !portal.key.empty()) return edit(index);
    // A heading stands for its first portal.
    viewState_.goTo(portal.key.empty() ? portalAtIndex(model()->index(0, 0, index.siblingAtColumn(kPortal))) : portal);
  });
  rebuild();
}

void PortalsPanel::onLevelChanged() {
  const auto shownFields = [](const Portal& portal) {
    return std::tie(portal.space, portal.link, portal.isMirror, portal.maskId, portal.size.y);
  };
  bool stale = ruleLinkedPortalsOf(document_.level()) != ruleLinked_;
  document_.level().portals.forEachChangeSince(listed_, [&](const Portal* old, const Portal* now) {
    stale |= !old || !now || shownFields(*old) != shownFields(*now);
  });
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
  const auto addRow = [&](const Portal& portal, QTreeWidgetItem* heading) {
    const QString id = QString::fromStdString(portal.id);
    auto* row =
        new QTreeWidgetItem(heading, {id, QString::fromStdString(portal.space), QString::number(masks.at(portal.id))});
    widen(namesWidth_, id);
    widen(spacesWidth_, row->text(kSpace));
    row->setIcon(kPortal, icon("portal"));
    row->setData(kPortal, kValueRole, id);
    const QString link = QString::fromStdString(tools::describeLink(document_.geometry(), portal));
    row->setToolTip(kPortal, plainTip(tr("%1\nIn %2. Double-click to go there.").arg(link, row->text(kSpace))));
    row->setData(kMask, kValueRole, portal.maskId.value_or(0));
    row->setToolTip(kMask, portal.maskId ? tr("Double-click to change it.") : tr("Automatic. Double-click to set it."));
    if (!portal.maskId) row->setForeground(kMask, palette().placeholderText());
    row->setFlags(row->flags() | Qt::ItemIsEditable);
  };
  const auto heading = [](const QString& text, const QString& iconName) {
    auto* row = new QTreeWidgetItem({text});
    row->setIcon(kPortal, icon(iconName));
    return row;
  };

  QList<QTreeWidgetItem*> headings;
  QTreeWidgetItem* unlinked = nullptr;
  QTreeWidgetItem* ruleLinked = nullptr;
  QTreeWidgetItem* mirrors = nullptr;
  ruleLinked_ = ruleLinkedPortalsOf(level);
  for (const Portal* portal : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *portal);
    const bool paired = isPaired(level, *portal);
    if (portal->isMirror) {
      if (!mirrors) headings << (mirrors = heading(tr("Mirrors"), "symmetry-vertical"));
      addRow(*portal, mirrors);
    } else if (portal->link.empty() && ruleLinked_.contains(portal->id)) {
      if (!ruleLinked) headings << (ruleLinked = heading(tr("Linked by rules"), "lightning"));
      addRow(*portal, ruleLinked);
    } else if (!exit) {
      if (!unlinked) headings.prepend(unlinked = heading(tr("Loose ends"), "exclamation-triangle"));
      addRow(*portal, unlinked);
    } else if (!paired || level.portals.rank(portal->id) <= level.portals.rank(exit->id)) {
      headings << heading(linkHeading(*portal, *exit, paired), paired ? "link-45deg" : "arrow-right");
      addRow(*portal, headings.back());
      if (paired && exit != portal) addRow(*exit, headings.back());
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
  // Portal names take priority over the Space column, since headings and tooltips also show the spaces.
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
    if (const QModelIndex index = indexFromItem(*row); wanted.contains(portalAtIndex(index))) rows.push_back(index);
  }
  if (!rows.empty()) scrollTo(rows.back());
  selectRows(*this, rows);
}

void PortalsPanel::applySelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  Selection portals;
  const auto add = [&](const QTreeWidgetItem* row) {
    const Ref portal = portalAtIndex(indexFromItem(row));
    if (!portal.key.empty() && std::ranges::count(portals, portal) == 0) portals.push_back(portal);
  };
  for (const QTreeWidgetItem* row : selectedItems()) {
    add(row);
    for (int child = 0; child < row->childCount(); ++child) add(row->child(child));
  }
  document_.select(std::move(portals));
}

}  // namespace limen::ui
