// The manual, in a window of its own beside the editor.
#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace limen {

class Manual : public QWidget {
 public:
  explicit Manual(QWidget* parent);

  /// Such as "rules.md" or "format.md#portals".
  void showPage(const QString& link);

 private:
  void follow(const QUrl& link);
  void search(const QString& words);

  QLineEdit* search_;
  QListWidget* pages_;
  QTextBrowser* text_;
  QString page_;
};

}  // namespace limen
