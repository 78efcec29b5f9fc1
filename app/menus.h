// The window's commands by topic, and the menus and toolbars that show them.
#pragma once

#include <QPoint>
#include <functional>

#include "editor/edits/landing.h"
#include "editor/viewport/tool_state.h"

class QMenu;

namespace limen {

class Banner;
class Commands;
class MainWindow;
class ViewArea;
struct Scope;

void addEditCommands(Commands& commands, Document& document, ViewState& viewState);
void addOrganiseCommands(Commands& commands, Document& document, ViewState& viewState);
/// With the prefabs'.
void addClipboardCommands(MainWindow& window);
/// Left and right are those of `scope`.
void addMotionCommands(Commands& commands, Document& document, ToolState& toolState,
                       const std::function<Scope()>& scope);
void addToolCommands(Commands& commands, Document& document, ToolState& toolState);
void addCreateCommands(Commands& commands, Document& document, ToolState& toolState);
/// With the banner and the progress bar that tell of them.
void addAssetCommands(MainWindow& window, Banner& banner);
void addPortalCommands(Commands& commands, Document& document, ViewState& viewState, ToolState& toolState);
void addPortalShapingCommands(Commands& commands, Document& document);
void addViewCommands(Commands& commands, Document& document, ViewState& viewState);
void addPlayCommands(Commands& commands, Document& document, ViewState& viewState, PlayController& playController);
void addLayoutCommands(Commands& commands, ViewArea& views);
void addUpCommands(Commands& commands, Document& document, ViewState& viewState, StatusMessages& status,
                   ViewArea& views);
void addHabitCommands(MainWindow& window);
void addHelpCommands(MainWindow& window);
/// The docks that explain a level, with their commands and the count of problems on the status line.
void addInspection(MainWindow& window);
void addRulesAndWalks(MainWindow& window);

void addMenus(MainWindow& window);
void addToolBars(MainWindow& window);
/// The tools down the side, and the snapping controls at the top.
void addToolPalette(MainWindow& window);
void addToolsMenu(MainWindow& window);
QMenu* makeAddMenu(MainWindow& window);

/// What can be done with the selection. What it adds goes to `clicked`.
void showContextMenu(MainWindow& window, const QPoint& globalPosition, const std::optional<Landing>& clicked = {});

}  // namespace limen
