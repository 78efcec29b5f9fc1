#include "editor/ui/dialogs/shortcuts_dialog.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QKeySequenceEdit>

#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/movement_keys.h"
#include "editor/ui/widgets/item_views.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

/// Reports one key with its modifiers immediately. QKeySequenceEdit would wait for up to three more.
class SingleKeyEdit : public QKeySequenceEdit {
 public:
  using Callback = std::function<void(const QKeySequence& keys, bool isMovement)>;
  explicit SingleKeyEdit(Callback onKey) : onKey_(std::move(onKey)) {}

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Escape) return event->ignore();
    QKeySequenceEdit::keyPressEvent(event);
    const QKeySequence keys = keySequence();
    if (keys.isEmpty()) return;
    clear();
    onKey_(keys, physicalKeyOf(*event) && !(event->modifiers() & ~Qt::KeyboardModifiers(Qt::ShiftModifier)));
  }

 private:
  Callback onKey_;
};

QString namesOf(const QList<QAction*>& actions) {
  QStringList names;
  for (const QAction* action : actions) names << nameOf(*action);
  return names.join(", ");
}

}  // namespace

ShortcutsDialog::ShortcutsDialog(CommandRegistry& commands, std::vector<ListedCommand> listed, QWidget* parent)
    : QDialog(parent),
      commands_(commands),
      listed_(std::move(listed)),
      keyEdit_(new SingleKeyEdit([this](const QKeySequence& keys, bool isMovement) {
        showCurrent();
        if (isMovement) {
          conflict_->setText(tr("%1 moves the camera.").arg(keys.toString(QKeySequence::NativeText)));
        } else {
          tryAssign({keys});
        }
      })) {
  setWindowTitle(tr("Shortcuts"));
  const QList<QAction*> registered = commands.all();
  std::erase_if(listed_, [&](const ListedCommand& command) { return !registered.contains(command.action); });

  query_->setPlaceholderText(tr("Find a command or a key"));
  query_->setClearButtonEnabled(true);
  list_->setHeaderLabels({tr("Command"), tr("Menu"), tr("Shortcut")});
  list_->setRootIsDecorated(false);
  list_->setAlternatingRowColors(true);
  stretchFirstColumn(*list_, QHeaderView::ResizeToContents);
  for (const ListedCommand& command : listed_) new QTreeWidgetItem(list_, {command.name, command.menu});
  conflict_->setObjectName("conflict");
  conflict_->setTextFormat(Qt::PlainText);
  conflict_->setForegroundRole(QPalette::BrightText);
  conflict_->setWordWrap(true);
  conflict_->setMinimumHeight(reassign_->sizeHint().height());

  auto* label = new QLabel(tr("&Shortcut"));
  label->setBuddy(keyEdit_);
  auto* clear = new QPushButton(tr("C&lear"));
  auto* reset = new QPushButton(tr("&Reset"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* resetAll = buttons->addButton(tr("Reset All"), QDialogButtonBox::ResetRole);
  auto* layout = new QGridLayout(this);
  layout->addWidget(query_, 0, 0, 1, 4);
  layout->addWidget(list_, 1, 0, 1, 4);
  int column = 0;
  for (QWidget* widget : std::array<QWidget*, 4>{label, keyEdit_, clear, reset}) layout->addWidget(widget, 2, column++);
  layout->addWidget(conflict_, 3, 0, 1, 3);
  layout->addWidget(reassign_, 3, 3);
  layout->addWidget(buttons, 4, 0, 1, 4);
  layout->setColumnStretch(1, 1);
  for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
  resize(QSize(620, 560).boundedTo(parent->size() * 0.9));

  const auto focusKeyEdit = [this] { keyEdit_->setFocus(); };
  connect(query_, &QLineEdit::textChanged, this, &ShortcutsDialog::filter);
  connect(query_, &QLineEdit::returnPressed, this, focusKeyEdit);
  connect(list_, &QTreeWidget::itemActivated, this, focusKeyEdit);
  connect(list_, &QTreeWidget::currentItemChanged, this, &ShortcutsDialog::showCurrent);
  connect(clear, &QPushButton::clicked, this, [this] { tryAssign({}); });
  connect(reset, &QPushButton::clicked, this, [this] {
    if (currentAction()) tryAssign(commands_.defaultShortcuts(*currentAction()));
  });
  connect(reassign_, &QPushButton::clicked, this, &ShortcutsDialog::reassign);
  connect(resetAll, &QPushButton::clicked, &commands, &CommandRegistry::resetShortcuts);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(&commands, &CommandRegistry::shortcutsChanged, this, &ShortcutsDialog::showShortcuts);
  filter();
  showShortcuts();
}

QAction* ShortcutsDialog::currentAction() const {
  return list_->currentItem() ? listed_[list_->currentIndex().row()].action : nullptr;
}

QList<QAction*> ShortcutsDialog::conflictsFor(const QAction* action, const QList<QKeySequence>& keys) const {
  QList<QAction*> conflicts = commands_.all();
  conflicts.removeIf([&](const QAction* other) {
    const auto usesKey = [&](const QKeySequence& key) { return other->shortcuts().contains(key); };
    return other == action || std::ranges::none_of(keys, usesKey) || commands_.canShareShortcut(*action, *other);
  });
  return conflicts;
}

void ShortcutsDialog::filter() {
  std::optional<std::pair<int, int>> best;
  for (int index = 0; index < std::ssize(listed_); ++index) {
    const auto rank = matchRank(listed_[index], query_->text());
    list_->topLevelItem(index)->setHidden(!rank);
    if (rank && (!best || *rank < best->first)) best = {*rank, index};
  }
  list_->setCurrentItem(best ? list_->topLevelItem(best->second) : nullptr);
}

void ShortcutsDialog::showShortcuts() {
  for (int index = 0; index < std::ssize(listed_); ++index) {
    const QAction* action = listed_[index].action;
    QTreeWidgetItem* row = list_->topLevelItem(index);
    QFont rowFont = font();
    rowFont.setBold(action->shortcuts() != commands_.defaultShortcuts(*action));
    row->setText(2, shortcutsOf(*action));
    for (const int column : {0, 2}) row->setFont(column, rowFont);
    row->setForeground(2, conflictsFor(action, action->shortcuts()).empty() ? QBrush() : palette().brightText());
  }
  showCurrent();
}

void ShortcutsDialog::showCurrent() {
  const QAction* action = currentAction();
  keyEdit_->setEnabled(action != nullptr);
  keyEdit_->setKeySequence(action ? action->shortcut() : QKeySequence());
  conflict_->clear();
  if (reassign_->hasFocus()) list_->setFocus();
  reassign_->hide();
  if (action && !conflictsFor(action, action->shortcuts()).empty()) tryAssign(action->shortcuts());
}

void ShortcutsDialog::tryAssign(const QList<QKeySequence>& keys) {
  if (!currentAction()) return;
  const QList<QAction*> conflicts = conflictsFor(currentAction(), keys);
  if (conflicts.empty()) return commands_.setShortcuts(*currentAction(), keys);
  pendingKeys_ = keys;
  conflict_->setText(tr("%1 is the shortcut of %2.")
                         .arg(QKeySequence::listToString(keys, QKeySequence::NativeText), namesOf(conflicts)));
  reassign_->setToolTip(plainTip(tr("Moves the shortcut to %1.").arg(nameOf(*currentAction()))));
  reassign_->show();
  if (keyEdit_->hasFocus()) reassign_->setFocus();
}

void ShortcutsDialog::reassign() {
  const QList<QKeySequence> keys = pendingKeys_;
  for (QAction* other : conflictsFor(currentAction(), keys)) {
    QList<QKeySequence> remaining = other->shortcuts();
    remaining.removeIf([&](const QKeySequence& key) { return keys.contains(key); });
    commands_.setShortcuts(*other, remaining);
  }
  commands_.setShortcuts(*currentAction(), keys);
}

}  // namespace limen::ui
