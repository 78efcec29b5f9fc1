// The manual viewer, a separate top-level window.
#pragma once

#include <QLineEdit>
#include <QListWidget>
#include <QWidget>

class QTextBrowser;

namespace limen::ui {

class ManualWindow : public QWidget {
 public:
  explicit ManualWindow(QWidget* parent);

  /// `link` is a page with an optional anchor, such as "rules.md" or "format.md#portals".
  void showPage(const QString& link);

 private:
  void openLink(const QUrl& link);
  void search(const QString& query);

  QLineEdit* search_ = new QLineEdit;
  QListWidget* pages_ = new QListWidget;
  QTextBrowser* browser_;
  QString page_;
};

}  // namespace limen::ui
