// The page shown when Limen starts without a level. It covers the window until a level is chosen.
#pragma once

#include <QWidget>

#include "app/window/file_controller.h"

class QListWidget;
class QMainWindow;

namespace limen::app {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  WelcomePage(FileController& files, ui::CommandRegistry& commands, QMainWindow& window);

  void showPage();
  /// Does nothing if the user has turned the page off.
  void showAtStart();
  void dismiss();

 signals:
  void dismissed();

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

  FileController& files_;
  ui::CommandRegistry& commands_;
  QMainWindow& window_;
  QMenu* sampleMenu_;
  QMenu* recentMenu_;
  QListWidget* samples_;
  QListWidget* recent_;
};

}  // namespace limen::app
