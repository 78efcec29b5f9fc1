// A line of text that is applied as it is typed.
#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

namespace limen::ui {

/// Whether the designer is still typing, or has said that this is the value.
enum class Typing { goesOn, done };

class LiveLineEdit : public QLineEdit {
  Q_OBJECT

 public:
  /// Returns whether the text was taken.
  using Take = std::function<bool(const QString& text, Typing typing)>;
  explicit LiveLineEdit(Take take);

  /// As Enter would, in the field that has the keyboard. Some of what is typed waits for that.
  static void finishTyping();

  /// What the level holds. It replaces the text unless that is being typed.
  void showText(const QString& text);
  /// The same for several things, or nothing where they differ. Then nothing is applied before Enter, since Esc could
  /// not give each its own value back. `unset` says what an empty text means.
  void showShared(const std::optional<QString>& text, const QString& unset = {});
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
  void offer(Typing typing);
  void finish();
  void stepBy(int steps, Qt::KeyboardModifiers modifiers);

  Take take_;
  QString held_;    // what the level holds
  QString before_;  // and held before the typing began
  bool mixed_ = false;
  bool typing_ = false;
  bool offering_ = false;
  bool refused_ = false;
  double step_ = 0;
  QColor stripe_;
};

}  // namespace limen::ui
