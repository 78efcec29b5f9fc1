#include "editor/ui/docks/properties/rule_actions_form.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include "editor/edits/rule_edits.h"
#include "editor/ui/docks/properties/property_form.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

RuleActionsForm::RuleActionsForm(Document& document, ToolState& toolState)
    : document_(document), toolState_(toolState) {
  auto* add = new QPushButton(icon("plus-lg"), tr("Add Action"));
  add->setObjectName("addAction");
  add->setMenu(new QMenu(add));
  // In the order of ActionType.
  const QStringList labels{
      tr("&Relink a Portal"),        tr("&Open a Portal"),     tr("&Close a Portal"),     tr("&Show an Object"),
      tr("&Hide an Object"),         tr("&Move an Object"),    tr("T&urn an Object"),     tr("&Pause a Spin or a Path"),
      tr("Resume a Spin or a Path"), tr("Switch a &Light On"), tr("S&witch a Light Off"), tr("&Dim a Light"),
      tr("Se&t a Counter"),          tr("&Add to a Counter"),  tr("Start a T&imer"),      tr("Set a Chec&kpoint"),
      tr("Show a M&essage"),         tr("&Finish the Level"),  tr("Se&nd a Signal"),      tr("Change &Gravity")};
  for (int index = 0; index < labels.size(); ++index) {
    const auto type = static_cast<ActionType>(index);
    if (type == ActionType::show || type == ActionType::switchOn || type == ActionType::set ||
        type == ActionType::checkpoint)
      add->menu()->addSeparator();
    add->menu()->addAction(labels[index], this, [this, type] {
      editActions(tr("Add Action"), [type](std::vector<Action>& actions) {
        if (isPlaceholder(actions) && type != ActionType::message) actions.clear();
        setActionType(actions.emplace_back(), type);
        if (auto* motion = actions.back().as<MotionAction>()) *motion = {{}, 1, Ease::inOut};
        if (auto* turn = actions.back().as<TurnAction>()) turn->angles = {0, 90, 0};
        if (type == ActionType::timer) actions.back().data = TimerAction{.seconds = 1};
      });
    });
  }
  makeLayout<QVBoxLayout>(this, {list_}, {.margins = QMargins(0, 0, 0, 6)})->addWidget(add, 0, Qt::AlignLeft);
  connect(&document, &Document::selectionChanged, this, &RuleActionsForm::refresh);
  connect(&document, &Document::changed, this, &RuleActionsForm::refresh);
  hide();
}

void RuleActionsForm::refresh() {
  const Selection& selection = document_.selection();
  const bool isRule = selection.size() == 1 && selection[0].kind == Kind::rule;
  const Rule* rule = isRule ? document_.level().rules.find(selection[0].key) : nullptr;
  const Id id = rule ? rule->id : Id();
  const std::size_t count = rule ? rule->then.size() : 0;
  if (std::exchange(rule_, id) == id && cards_.size() == count) return;
  for (QWidget* card : std::exchange(cards_, {})) {
    card->hide();
    card->setParent(nullptr);
    card->deleteLater();
  }
  for (std::size_t index = 0; index < count; ++index) list_->addWidget(cards_.emplace_back(makeCard(index, count)));
  setVisible(rule != nullptr);
}

QWidget* RuleActionsForm::makeCard(std::size_t index, std::size_t count) {
  QLabel* title = makeBoldLabel(index == 0 ? tr("Then") : tr("And"));
  auto* top = makeLayout<QHBoxLayout>(nullptr, {{title, 1}}, {.spacing = 0});
  const auto addButton = [&](const char* iconName, const QString& undoText, const ActionsEdit& edit) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({12, 12});
    button->setAutoRaise(true);
    button->setToolTip(undoText);
    button->setAccessibleName(undoText);
    connect(button, &QToolButton::clicked, this, [this, undoText, edit] { editActions(undoText, edit); });
    top->addWidget(button);
  };
  const auto swapWith = [index](std::size_t other) {
    return [=](std::vector<Action>& actions) { std::swap(actions[index], actions[other]); };
  };
  if (index > 0) addButton("arrow-up", tr("Move Action Up"), swapWith(index - 1));
  if (index + 1 < count) addButton("arrow-down", tr("Move Action Down"), swapWith(index + 1));
  addButton("files", tr("Duplicate Action"),
            [index](auto& actions) { actions.insert(actions.begin() + index + 1, Action(actions[index])); });
  addButton("x-lg", tr("Remove Action"), [index](auto& actions) { actions.erase(actions.begin() + index); });

  auto* form = new PropertyForm(document_, &toolState_);
  form->setEntries({actionRef(rule_, index)});
  auto* card = new QWidget;
  card->setObjectName(QString("action%1").arg(index + 1));
  makeLayout<QVBoxLayout>(card, {top, form}, {.margins = QMargins(), .spacing = 1});
  return card;
}

void RuleActionsForm::editActions(const QString& undoText, const ActionsEdit& edit) {
  document_.history().apply(undoText, [&](Draft& draft) -> Result<> {
    draft.level.rules.edit(rule_, [&](Rule& rule) { edit(rule.then); });
    return {};
  });
}

}  // namespace limen::ui
