// The window's commands by topic, and the menus and toolbars that show them.
#pragma once

#include <QPoint>
#include <functional>

#include "app/window/paste_controller.h"
#include "editor/edits/transform/surface_placement.h"
#include "editor/tools/tool_context.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/tool_state.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "editor/ui/widgets/banner.h"

class QMenu;
class QStatusBar;
class QToolBar;

namespace limen::app {

class FileController;
class MainWindow;

inline QString tr(const char* text) { return QObject::tr(text); }

/// Returns a command's `run` function, which applies `edit` in the background as one undo step.
inline auto backgroundEdit(Document& document, const QString& name, const Edit& edit) {
  return [&document, name, edit] { document.history().applyInBackground(name, edit); };
}

void addEditCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState);
void addGroupAndVisibilityCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState);
void addClipboardCommands(ui::CommandRegistry& commands, Document& document, ui::StatusMessages& status,
                          PasteController& paste);
/// Nudge directions are relative to the camera of `context`.
void addTransformCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState,
                          const std::function<tools::ToolContext()>& context);
void addToolCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState);
void addBrushCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState, QWidget& window);
void addFaceCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState);
void addImportCommand(ui::CommandRegistry& commands, FileController& files, Document& document, QWidget& window);
void addAddMenuCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState);
void addEntityCommands(ui::CommandRegistry& commands, Document& document, QWidget& window);
void addEntityMenu(QMenu& parent, const ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState);
QString entityFileFilter();
/// Add > Door and Add > Lift.
void addMoverCommands(ui::CommandRegistry& commands, ui::ToolState& toolState);
/// Also shows asset errors in the banner.
void addAssetCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState,
                      ui::StatusMessages& status, ui::Banner& banner);
void addLoadingProgress(QStatusBar& statusBar, AssetLibrary& assets);
void addPortalCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                       ui::ToolState& toolState);
void addPortalShapingCommands(ui::CommandRegistry& commands, Document& document);
void addIllusionCommands(ui::CommandRegistry& commands, Document& document, QWidget& window);
void addViewCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState);
void addPlayCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                     ui::PlayController& playController);
void addLayoutCommands(ui::CommandRegistry& commands, ui::ViewportLayout& viewports);
void addUpCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                   ui::StatusMessages& status, ui::ViewportLayout& viewports);
void addPreferenceCommands(MainWindow& window);
void addHelpCommands(MainWindow& window);
/// Also adds the docks' commands, and the problem count in the status bar.
void addAnalysisDocks(MainWindow& window);
void addGameplayDocks(MainWindow& window);

void addMenus(MainWindow& window);
void addToolBars(MainWindow& window);
/// The tools down the side, and the snapping controls at the top.
void addToolPalette(MainWindow& window);
void addToolsMenu(MainWindow& window);
QMenu* makeAddMenu(MainWindow& window);
void insertMenuButton(QToolBar& bar, QAction* before, QMenu& menu);

/// Shows the selection's context menu. Entries added from it are placed at `clicked`.
void showContextMenu(MainWindow& window, const QPoint& globalPosition,
                     const std::optional<SurfaceTarget>& clicked = {});

}  // namespace limen::app
