// A line edit that applies its text on every keystroke.
#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

namespace limen::ui {

/// Whether the user is still typing, or has committed the value.
enum class Typing { inProgress, done };

class LiveLineEdit : public QLineEdit {
  Q_OBJECT

 public:
  /// Returns whether the text was accepted.
  using Callback = std::function<bool(const QString& text, Typing typing)>;
  explicit LiveLineEdit(Callback apply);

  /// Commits the focused field, as Enter would. Some fields apply their text only on commit.
  static void finishTyping();

  /// Shows the level's value. Text that is being typed is replaced only if the value was changed from elsewhere.
  void showText(const QString& text);
  /// The same for several entries; no value means that they differ. In that case nothing is applied before Enter,
  /// since Esc could not restore each entry's own value. `unset` is the placeholder for an empty text.
  void showCommonText(const std::optional<QString>& text, const QString& unset = {});
  /// Makes the arrow keys and the wheel add and subtract. Shift takes ten steps at once.
  void setStep(double step) { step_ = step; }
  /// A stripe down the left side, such as an axis's colour.
  void setStripe(const QColor& color) {
    stripe_ = color;
    setTextMargins(3, 0, 0, 0);
  }

  QSize sizeHint() const override { return {48, QLineEdit::sizeHint().height()}; }

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void applyText(Typing typing);
  void commit();
  void stepBy(int steps, Qt::KeyboardModifiers modifiers);

  Callback apply_;
  QString value_;         // the level's current value
  QString initialValue_;  // its value before typing began
  bool mixed_ = false;
  bool typing_ = false;
  bool applying_ = false;
  bool refused_ = false;
  double step_ = 0;
  QColor stripe_;
};

}  // namespace limen::ui
