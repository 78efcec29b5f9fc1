// The editor's window. It only wires its parts together.
#pragma once

#include <QMainWindow>

#include "app/level_files.h"
#include "editor/panels/commands.h"
#include "editor/viewport/workspace.h"

namespace limen {

class LevelPanel;
class ViewArea;
class Viewport;
class Welcome;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Document& document() { return workspace_.document; }
  ViewState& viewState() { return workspace_.viewState; }
  ToolState& toolState() { return workspace_.toolState; }
  PlayController& playController() { return workspace_.playController; }
  StatusMessages& status() { return workspace_.status; }
  Commands& commands() { return commands_; }
  LevelFiles& files() { return files_; }
  /// The perspective one.
  Viewport& viewport();
  ViewArea& views() { return *views_; }
  Welcome& welcome() { return *welcome_; }

  /// With `tools`, it has a toolbar, and the selection's context menu.
  QDockWidget* addDock(const QString& name, const QString& title, Qt::DockWidgetArea area, QWidget* panel,
                       const QList<QAction*>& tools = {});
  /// Shows it, at least so high, and gives it the keyboard. One that floats stays as the designer left it.
  void bringUp(QDockWidget* dock, double leastShareOfHeight);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  void addCentre();
  void addDocks();
  void addArtDocks(QDockWidget* neighbour);
  void addBookmarksDock(QDockWidget* neighbour);
  void addWindowCommands();
  void addStatusLine();
  void showTitle();

  Workspace workspace_;
  Commands commands_{workspace_.document, workspace_.viewState, workspace_.playController, *this};
  LevelFiles files_{workspace_.document, workspace_.status, *this};
  ViewArea* views_;
  LevelPanel* levelPanel_;
  Welcome* welcome_ = nullptr;
  QByteArray firstLayout_;
  bool isCloseConfirmed_ = false;
};

}  // namespace limen
