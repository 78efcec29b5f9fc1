#include "editor/ui/docks/rules_panel.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "editor/edits/rule_edits.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"
#include "editor/ui/widgets/row_selection.h"

namespace limen::ui {
namespace {

Ref ruleOfRow(const QTreeWidgetItem* row) { return {Kind::rule, row->text(0).toStdString()}; }

QString linkStateText(const Id& exit) { return exit.empty() ? QObject::tr("nowhere") : QString::fromStdString(exit); }

void replaceRows(QTreeWidget& list, const QList<QTreeWidgetItem*>& rows) {
  const int scroll = list.verticalScrollBar()->value();
  list.clear();
  list.addTopLevelItems(rows);
  list.verticalScrollBar()->setValue(scroll);
}

}  // namespace

RulesPanel::RulesPanel(Document& document, ViewState& viewState, StatusMessages& status, CommandRegistry& commands)
    : document_(document), viewState_(viewState), status_(status) {
  rules_->setObjectName("rules");
  rules_->setHeaderLabels({tr("Rule"), tr("What it does")});
  rules_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  rules_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  rules_->setUniformRowHeights(false);
  rules_->setAlternatingRowColors(true);
  setFocusProxy(rules_);
  rules_->setPlaceholder(tr("Select a volume, a button or a portal, then what it should change, and add a rule."));
  links_->setObjectName("linkStates");
  links_->setHeaderLabels({tr("Preview"), tr("Leads to")});
  links_->setSelectionMode(QAbstractItemView::NoSelection);
  links_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  addWidget(rules_);
  addWidget(links_);
  setSizes({2000, 1000});
  addCommands(commands);

  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    const bool rulesChanged = !ofKind(changes, Kind::rule).empty();
    if (rulesChanged) listRules();
    if (rulesChanged || !ofKind(changes, Kind::portal).empty()) listLinks();
  });
  connect(&document, &Document::selectionChanged, this, &RulesPanel::showSelection);
  connect(rules_, &QTreeWidget::itemSelectionChanged, this, [this] {
    if (syncing_) return;
    const QScopedValueRollback syncing(syncing_, true);
    Selection selection;
    for (const QTreeWidgetItem* row : rules_->selectedItems()) selection.push_back(ruleOfRow(row));
    document_.select(std::move(selection));
  });
  connect(rules_, &QTreeWidget::itemActivated, this,
          [this](const QTreeWidgetItem* row) { viewState_.reveal(ruleOfRow(row)); });
  connect(links_, &QTreeWidget::itemClicked, this, &RulesPanel::showLinkMenu);
  connect(links_, &QTreeWidget::itemActivated, this, &RulesPanel::showLinkMenu);
  listLinks();
}

void RulesPanel::addCommands(CommandRegistry& commands) {
  commands.add({.id = "rule.add",
                .text = tr("Add R&ule"),
                .icon = "lightning",
                .shortcut = "Ctrl+Alt+R",
                .help = tr("The first selected entry triggers the rule, which acts on the others."),
                .run = [this, &commands] {
                  document_.history().apply(tr("Add Rule"), [](Draft& draft) -> Result<> {
                    draft.selection = {addRule(draft.level, draft.selection)};
                    return {};
                  });
                  commands["rule.list"]->trigger();
                }});
  commands.add({.id = "rule.preview",
                .text = tr("&Preview After This Rule"),
                .icon = "eye",
                .help = tr("Shows the links as the selected rule leaves them. The level itself does not change."),
                .run = [this] { previewSelectedRules(); },
                .enabled = [this] { return !ofKind(document_.selection(), Kind::rule).empty(); }});
  commands.add({.id = "rule.endPreview",
                .text = tr("&End the Preview"),
                .icon = "arrow-counterclockwise",
                .help = tr("Shows the links as they are when play starts."),
                .run = [this] { document_.overrideLinks({}); },
                .enabled = [this] { return !document_.geometry().linkOverrides().empty(); }});
}

void RulesPanel::listRules() {
  QList<QTreeWidgetItem*> rows;
  for (const Rule* rule : document_.level().rules.inOrder()) {
    QStringList actionTexts;
    for (const Action& action : rule->then) actionTexts << QString::fromStdString(describeAction(action));
    const QString sentence = QString::fromStdString(describeTrigger(*rule)) + ":" + QChar::LineSeparator +
                             (rule->waitsUntilUnseen ? tr("once unseen, ") : "") + actionTexts.join(", ");
    rows << new QTreeWidgetItem({QString::fromStdString(rule->id), sentence});
    rows.back()->setIcon(0, icon(rule->waitsUntilUnseen ? "eye-slash" : "lightning"));
    rows.back()->setToolTip(1, plainTip(sentence));
  }
  {
    const QScopedValueRollback syncing(syncing_, true);
    replaceRows(*rules_, rows);
  }
  showSelection();
}

void RulesPanel::showSelection() {
  if (syncing_) return;
  const QScopedValueRollback syncing(syncing_, true);
  const Selection selected = ofKind(document_.selection(), Kind::rule);
  std::vector<QModelIndex> rows;
  for (int row = 0; row < rules_->topLevelItemCount(); ++row) {
    if (std::ranges::count(selected, ruleOfRow(rules_->topLevelItem(row))) > 0)
      rows.push_back(rules_->model()->index(row, 0));
  }
  if (rows.size() == 1) rules_->scrollTo(rows[0]);
  selectRows(*rules_, rows);
}

void RulesPanel::listLinks() {
  linkStates_ = linkStatesOf(document_.level());
  QList<QTreeWidgetItem*> rows;
  for (const auto& [id, exits] : linkStates_) {
    const Portal& portal = *document_.level().portals.find(id);
    rows << new QTreeWidgetItem(
        {QString::fromStdString(id), linkStateText(document_.geometry().effectiveLinkOf(portal))});
    rows.back()->setIcon(0, icon(document_.geometry().linkOverrides().contains(id) ? "eye" : "portal"));
    rows.back()->setIcon(1, icon("chevron-down"));
    rows.back()->setToolTip(1, tr("Click to preview its other exits"));
  }
  replaceRows(*links_, rows);
  links_->setVisible(!rows.empty());
}

void RulesPanel::showLinkMenu(QTreeWidgetItem* row) {
  if (findChild<QMenu*>()) return;
  const Id portal = row->text(0).toStdString();
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const Id& exit : linkStates_.at(portal)) {
    QAction* choice =
        menu->addAction(plainMenuText(linkStateText(exit)), this, [this, portal, exit] { preview(portal, exit); });
    choice->setCheckable(true);
    choice->setChecked(document_.geometry().effectiveLinkOf(*document_.level().portals.find(portal)) == exit);
  }
  menu->popup(
      links_->viewport()->mapToGlobal(QPoint(links_->columnViewportPosition(1), links_->visualItemRect(row).bottom())));
}

void RulesPanel::preview(const Id& portal, const Id& exit) {
  if (!linkStates_.contains(portal)) return;
  std::map<Id, Id> links = document_.geometry().linkOverrides();
  links[portal] = exit;
  document_.overrideLinks(std::move(links));
}

void RulesPanel::previewSelectedRules() {
  Level level = document_.level();
  for (const auto& link : document_.geometry().linkOverrides()) {
    level.portals.edit(link.first, [&](Portal& portal) {
      portal.closed = link.second.empty();
      if (!portal.closed) portal.link = link.second;
    });
  }
  for (const Ref& ref : ofKind(document_.selection(), Kind::rule)) {
    for (const Action& action : document_.level().rules.find(ref.key)->then) applyPortalAction(level, action);
  }
  std::map<Id, Id> links;
  for (const auto& [id, exits] : linkStates_) links[id] = activeLinkOf(*level.portals.find(id));
  const std::map<Id, Id> before = document_.geometry().linkOverrides();
  document_.overrideLinks(std::move(links));
  if (document_.geometry().linkOverrides() == before) status_.post(tr("That rule changes no link from here."));
}

}  // namespace limen::ui
