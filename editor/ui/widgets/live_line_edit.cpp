#include "editor/ui/widgets/live_line_edit.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTimer>

#include "editor/edits/expression_parser.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/value_text.h"

namespace limen::ui {

LiveLineEdit::LiveLineEdit(Take take) : take_(std::move(take)) {
  setMinimumWidth(36);
  setMaxLength(4000);
  connect(this, &QLineEdit::textEdited, this, [this] { offer(Typing::goesOn); });
  connect(this, &QLineEdit::editingFinished, this, &LiveLineEdit::finish);
}

void LiveLineEdit::finishTyping() {
  if (auto* field = qobject_cast<LiveLineEdit*>(QApplication::focusWidget())) field->finish();
}

void LiveLineEdit::finish() {
  // Applying the text may move the focus, which calls this again.
  if (typing_ && !offering_) offer(Typing::done);
}

void LiveLineEdit::showText(const QString& text) {
  const bool isNews = held_ != text;
  held_ = text;
  if (offering_ || (typing_ && !isNews)) return;
  typing_ = refused_ = false;
  if (this->text() == text) return;
  setText(text);
  setCursorPosition(0);
}

void LiveLineEdit::showShared(const std::optional<QString>& text, const QString& unset) {
  mixed_ = !text;
  setPlaceholderText(text ? unset : tr("mixed"));
  showText(text.value_or(""));
}

void LiveLineEdit::offer(Typing typing) {
  if (!std::exchange(typing_, true)) before_ = held_;
  if (mixed_ && (typing == Typing::goesOn || text().isEmpty())) {
    typing_ = typing == Typing::goesOn;
    return;
  }
  {
    const QScopedValueRollback offering(offering_, true);
    refused_ = !take_(text(), typing);
    // Its first digits are in the level already. A refusal takes them back, in the same undo step.
    if (refused_ && typing == Typing::done && held_ != before_) take_(before_, Typing::done);
  }
  if (typing == Typing::done) {
    typing_ = false;
    showText(held_);
    if (hasFocus()) selectAll();
  }
  update();
}

void LiveLineEdit::stepBy(int steps, Qt::KeyboardModifiers modifiers) {
  const double change = steps * step_ * (modifiers & Qt::ShiftModifier ? 10 : 1);
  if (mixed_) {
    take_("+=" + QString::fromStdString(numberText(change)), Typing::done);
    return;
  }
  const double value = evaluate((text().isEmpty() ? placeholderText() : text()).toStdString()).value_or(0);
  setText(QString::fromStdString(numberText(tidy(value + change))));
  offer(Typing::goesOn);
  if (refused_) setText(held_);
  refused_ = false;
}

bool LiveLineEdit::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    // What is typed is in the level already, so undoing it is the level's business.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) return false;
    if (key->key() == Qt::Key_Escape || key->key() == Qt::Key_Up || key->key() == Qt::Key_Down) event->accept();
  }
  return QLineEdit::event(event);
}

void LiveLineEdit::keyPressEvent(QKeyEvent* event) {
  if (step_ > 0 && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
    stepBy(event->key() == Qt::Key_Up ? 1 : -1, event->modifiers());
  } else if (event->key() == Qt::Key_Escape) {
    if (typing_) {
      setText(before_);
      offer(Typing::done);
    }
    clearFocus();
    event->ignore();  // the window gives the keyboard back to the view
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void LiveLineEdit::wheelEvent(QWheelEvent* event) {
  if (step_ > 0 && hasFocus() && event->angleDelta().y() != 0) {
    stepBy(event->angleDelta().y() > 0 ? 1 : -1, event->modifiers());
  } else {
    event->ignore();
  }
}

void LiveLineEdit::focusInEvent(QFocusEvent* event) {
  QLineEdit::focusInEvent(event);
  // After the click that gave the focus has placed the cursor.
  if (event->reason() == Qt::MouseFocusReason) QTimer::singleShot(0, this, &QLineEdit::selectAll);
  // As after Tab, where a dialog came between the two fields.
  if (event->reason() == Qt::ActiveWindowFocusReason && !typing_) selectAll();
}

void LiveLineEdit::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  QPainter painter(this);
  if (stripe_.isValid()) painter.fillRect(1, 3, 2, height() - 6, stripe_);
  if (refused_) painter.fillRect(2, height() - 3, width() - 4, 2, palette().brightText());
}

}  // namespace limen::ui
