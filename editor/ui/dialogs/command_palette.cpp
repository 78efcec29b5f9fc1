#include "editor/ui/dialogs/command_palette.h"

#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>

#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/item_views.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

CommandPalette::CommandPalette(std::vector<ListedCommand> commands, QWidget& window)
    : QFrame(&window, Qt::Popup), commands_(std::move(commands)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setFrameShape(StyledPanel);
  query_->setPlaceholderText(tr("Type a command's name"));
  query_->addAction(icon("search"), QLineEdit::LeadingPosition);
  query_->setTextMargins(0, 3, 0, 3);
  matches_->setColumnCount(3);
  matches_->setHeaderHidden(true);
  matches_->setRootIsDecorated(false);
  matches_->setUniformRowHeights(true);
  matches_->setFocusPolicy(Qt::NoFocus);
  stretchFirstColumn(*matches_, QHeaderView::ResizeToContents);
  help_->setTextFormat(Qt::PlainText);
  help_->setWordWrap(true);
  help_->setAlignment(Qt::AlignTop);
  help_->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
  makeLayout<QVBoxLayout>(this, {query_, matches_, help_}, {.margins = QMargins(8, 8, 8, 6)});

  connect(query_, &QLineEdit::textChanged, this, &CommandPalette::updateMatches);
  connect(matches_, &QTreeWidget::currentItemChanged, this, &CommandPalette::showHelp);
  connect(matches_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
  resize(QSize(600, 400).boundedTo(window.size() * 0.85));
  move(window.mapToGlobal(QPoint((window.width() - width()) / 2, window.height() / 10)));
  query_->setFocus();
  updateMatches();
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
      // Not sendEvent(), which would propagate an ignored key back to this widget.
      static_cast<QObject*>(matches_)->event(event);
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter: runCurrent(); break;
    default: QFrame::keyPressEvent(event);
  }
}

void CommandPalette::updateMatches() {
  std::vector<std::tuple<bool, int, qsizetype, int>> found;  // disabled, rank, length of the name, index into commands_
  for (int index = 0; index < std::ssize(commands_); ++index) {
    const auto& [action, name, menu] = commands_[index];
    if (const auto rank = matchRank(commands_[index], query_->text()))
      found.emplace_back(!action->isEnabled(), *rank, query_->text().isEmpty() ? 0 : name.size(), index);
  }
  std::ranges::sort(found);
  QPixmap blank(16, 16);
  blank.fill(Qt::transparent);
  matches_->clear();
  for (const auto& [disabled, rank, length, index] : found) {
    const auto& [action, name, menu] = commands_[index];
    auto* row = new QTreeWidgetItem(matches_, {name, menu + "  ", shortcutsOf(*action)});
    row->setIcon(0, action->isChecked() ? icon("check-lg") : action->icon().isNull() ? blank : action->icon());
    row->setData(0, Qt::UserRole, index);
    for (int column = 0; column < 3; ++column) {
      if (disabled || column == 1) row->setForeground(column, palette().placeholderText());
    }
  }
  matches_->setCurrentItem(matches_->topLevelItem(0));
  showHelp();
}

QAction* CommandPalette::currentAction() const {
  const QTreeWidgetItem* row = matches_->currentItem();
  return row ? commands_[row->data(0, Qt::UserRole).toInt()].action : nullptr;
}

void CommandPalette::showHelp() {
  const QAction* action = currentAction();
  if (!action) return help_->setText(tr("No command matches."));
  help_->setText((action->isEnabled() ? "" : tr("Not available now. ")) + action->statusTip());
}

void CommandPalette::runCurrent() {
  QAction* action = currentAction();
  if (!action || !action->isEnabled()) return;
  // The command may open a dialog or take the focus, so close the popup first.
  close();
  action->trigger();
}

}  // namespace limen::ui
