// A non-modal notification bar with a message and a few buttons.
#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <functional>

namespace limen::ui {

class Banner : public QFrame {
  Q_OBJECT

 public:
  struct Choice {
    QString text;
    std::function<void()> run;  ///< called after the banner is hidden
  };

  /// Hidden until showMessage() is called.
  explicit Banner(const QString& name);

  void showMessage(const QString& message, const std::vector<Choice>& choices);
  QString message() const;

 private:
  QLabel* label_ = new QLabel;
  QHBoxLayout* buttons_ = new QHBoxLayout;
};

}  // namespace limen::ui
