// The editor's window. It only wires its parts together.
#pragma once

#include <QMainWindow>

#include "app/window/camera_memory.h"
#include "app/window/file_controller.h"
#include "app/window/paste_controller.h"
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
  /// The perspective viewport.
  ui::Viewport& viewport() { return viewports_->viewport(tools::Projection::perspective); }
  ui::ViewportLayout& viewportLayout() { return *viewports_; }
  WelcomePage& welcome() { return *welcome_; }

  /// With `tools`, a list of command ids, the dock gets a toolbar.
  QDockWidget* addDock(const QString& name, const QString& title, Qt::DockWidgetArea area, QWidget* panel,
                       const QStringList& tools = {});
  /// Adds a hidden tab beside the Problems dock, and the command that shows it.
  QDockWidget* addBottomDock(const QString& name, QWidget* panel, double minHeightFraction, ui::Command command,
                             const QStringList& tools = {});
  /// Shows and focuses the dock. Unless it floats, it grows to at least this fraction of the window's height.
  void showDock(QDockWidget* dock, double minHeightFraction);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  void addCentralWidget();
  void addDocks();
  void addBookmarksDock(QDockWidget* neighbour);
  void addPrefabsDock(QDockWidget* neighbour);
  void addWindowCommands();
  void setUpStatusBar();
  void updateTitle();

  ui::Workspace workspace_;
  ui::CommandRegistry commands_{workspace_.document, workspace_.viewState, workspace_.playController, *this};
  FileController files_{workspace_.document, workspace_.status, *this};
  ui::ViewportLayout* viewports_;
  PasteController paste_{workspace_.document, workspace_.toolState, workspace_.status, *viewports_};
  CameraMemory cameraMemory_{workspace_.document, workspace_.viewState};
  ui::LevelPanel* levelPanel_;
  WelcomePage* welcome_ = nullptr;
  QByteArray defaultLayout_;
  bool isCloseConfirmed_ = false;
};

}  // namespace limen::app
