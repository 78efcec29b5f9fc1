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

LiveLineEdit::LiveLineEdit(Callback apply) : apply_(std::move(apply)) {
  setMinimumWidth(36);
  setMaxLength(4000);
  connect(this, &QLineEdit::textEdited, this, [this] { applyText(Typing::inProgress); });
  connect(this, &QLineEdit::editingFinished, this, &LiveLineEdit::commit);
}

void LiveLineEdit::finishTyping() {
  if (auto* field = qobject_cast<LiveLineEdit*>(QApplication::focusWidget())) field->commit();
}

void LiveLineEdit::commit() {
  // Applying the text may move the focus, which calls this again.
  if (typing_ && !applying_) applyText(Typing::done);
}

void LiveLineEdit::showText(const QString& text) {
  const bool hasChanged = value_ != text;
  value_ = text;
  if (applying_ || (typing_ && !hasChanged)) return;
  typing_ = refused_ = false;
  if (this->text() == text) return;
  setText(text);
  setCursorPosition(0);
}

void LiveLineEdit::showCommonText(const std::optional<QString>& text, const QString& unset) {
  mixed_ = !text;
  setPlaceholderText(text ? unset : tr("mixed"));
  showText(text.value_or(""));
}

void LiveLineEdit::applyText(Typing typing) {
  if (!std::exchange(typing_, true)) initialValue_ = value_;
  if (mixed_ && (typing == Typing::inProgress || text().isEmpty())) {
    typing_ = typing == Typing::inProgress;
    return;
  }
  {
    const QScopedValueRollback applying(applying_, true);
    refused_ = !apply_(text(), typing);
    // Earlier keystrokes were already applied. If the final text is refused, revert them in the same undo step.
    if (refused_ && typing == Typing::done && value_ != initialValue_) apply_(initialValue_, Typing::done);
  }
  if (typing == Typing::done) {
    typing_ = false;
    showText(value_);
    if (hasFocus()) selectAll();
  }
  update();
}

void LiveLineEdit::stepBy(int steps, Qt::KeyboardModifiers modifiers) {
  const double change = steps * step_ * (modifiers & Qt::ShiftModifier ? 10 : 1);
  if (mixed_) {
    apply_("+=" + QString::fromStdString(numberText(change)), Typing::done);
    return;
  }
  const double value = evaluate((text().isEmpty() ? placeholderText() : text()).toStdString()).value_or(0);
  setText(QString::fromStdString(numberText(roundNoise(value + change))));
  applyText(Typing::inProgress);
  if (refused_) setText(value_);
  refused_ = false;
}

bool LiveLineEdit::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    // Typed text is already applied to the level, so undo and redo go to the level's history.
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
      setText(initialValue_);
      applyText(Typing::done);
    }
    clearFocus();
    event->ignore();  // the window then returns the focus to the viewport
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void LiveLineEdit::wheelEvent(QWheelEvent* event) {
  if (step_ <= 0 || !hasFocus() || event->angleDelta().y() == 0) return event->ignore();
  stepBy(event->angleDelta().y() > 0 ? 1 : -1, event->modifiers());
}

void LiveLineEdit::focusInEvent(QFocusEvent* event) {
  QLineEdit::focusInEvent(event);
  // Deferred until the focusing click has placed the cursor.
  if (event->reason() == Qt::MouseFocusReason) QTimer::singleShot(0, this, &QLineEdit::selectAll);
  // A dialog may have interrupted a Tab from another field, so select all as Tab would.
  if (event->reason() == Qt::ActiveWindowFocusReason && !typing_) selectAll();
}

void LiveLineEdit::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  QPainter painter(this);
  if (stripe_.isValid()) painter.fillRect(1, 3, 2, height() - 6, stripe_);
  if (refused_) painter.fillRect(2, height() - 3, width() - 4, 2, palette().brightText());
}

}  // namespace limen::ui
