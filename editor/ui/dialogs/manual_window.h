// The manual, in a window of its own beside the editor.
#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace limen::ui {

class ManualWindow : public QWidget {
 public:
  explicit ManualWindow(QWidget* parent);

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

}  // namespace limen::ui
