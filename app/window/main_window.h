// The editor's window. It only wires its parts together.
#pragma once

#include <QMainWindow>

#include "app/window/file_controller.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/docks/level_panel.h"
#include "editor/ui/state/workspace.h"
#include "editor/ui/viewport/viewport.h"
#include "editor/ui/viewport/viewport_layout.h"

namespace limen::app {

class WelcomePage;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Document& document() { return workspace_.document; }
  ui::ViewState& viewState() { return workspace_.viewState; }
  ui::ToolState& toolState() { return workspace_.toolState; }
  ui::PlayController& playController() { return workspace_.playController; }
  ui::StatusMessages& status() { return workspace_.status; }
  ui::CommandRegistry& commands() { return commands_; }
  FileController& files() { return files_; }
  /// The perspective one.
  ui::Viewport& viewport();
  ui::ViewportLayout& views() { return *views_; }
  WelcomePage& welcome() { return *welcome_; }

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

  ui::Workspace workspace_;
  ui::CommandRegistry commands_{workspace_.document, workspace_.viewState, workspace_.playController, *this};
  FileController files_{workspace_.document, workspace_.status, *this};
  ui::ViewportLayout* views_;
  ui::LevelPanel* levelPanel_;
  WelcomePage* welcome_ = nullptr;
  QByteArray firstLayout_;
  bool isCloseConfirmed_ = false;
};

}  // namespace limen::app
