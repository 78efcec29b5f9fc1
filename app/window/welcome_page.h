// The page shown when Limen starts without a level. It covers the window until a level is chosen.
#pragma once

#include <QWidget>

class QListWidget;
class QMenu;

namespace limen::app {

class MainWindow;

class WelcomePage : public QWidget {
 public:
  explicit WelcomePage(MainWindow& window);

  void showPage();
  /// Does nothing if the user has turned the page off.
  void showAtStart();

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  QWidget* makeStartColumn();
  QListWidget* makeList(const QString& name, QMenu& menu);
  void fillLists();
  void coverWindow();
  void dismiss();

  MainWindow& window_;
  QMenu* sampleMenu_;
  QMenu* recentMenu_;
  QListWidget* samples_;
  QListWidget* recent_;
};

}  // namespace limen::app
