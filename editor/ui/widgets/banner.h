// A strip with a message and a few buttons, for what must be seen but should not stop the work.
#pragma once

#include <QFrame>
#include <functional>

class QHBoxLayout;
class QLabel;

namespace limen::ui {

class Banner : public QFrame {
  Q_OBJECT

 public:
  struct Choice {
    QString text;
    std::function<void()> run;  ///< after the banner has hidden
  };

  /// It is hidden until it has something to say.
  explicit Banner(const QString& name);

  void say(const QString& message, const std::vector<Choice>& choices);
  QString message() const;

 private:
  QLabel* label_;
  QHBoxLayout* buttons_;
};

}  // namespace limen::ui
