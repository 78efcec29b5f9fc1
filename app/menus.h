// The window's commands by topic, and the menus and toolbars that show them.
#pragma once

#include <QPoint>
#include <functional>

#include "editor/edits/landing.h"

class QMenu;

namespace limen {

class Banner;
class Commands;
class MainWindow;
class ViewArea;
class Workspace;
struct Scope;

void addEditCommands(Commands& commands, Workspace& workspace);
void addOrganiseCommands(Commands& commands, Workspace& workspace);
/// With the prefabs'.
void addClipboardCommands(MainWindow& window);
/// Left and right are those of `scope`.
void addMotionCommands(Commands& commands, Workspace& workspace, const std::function<Scope()>& scope);
void addToolCommands(Commands& commands, Workspace& workspace);
void addCreateCommands(Commands& commands, Workspace& workspace);
/// With the banner and the progress bar that tell of them.
void addAssetCommands(MainWindow& window, Banner& banner);
void addPortalCommands(Commands& commands, Workspace& workspace);
void addPortalShapingCommands(Commands& commands, Workspace& workspace);
void addViewCommands(Commands& commands, Workspace& workspace);
void addPlayCommands(Commands& commands, Workspace& workspace);
void addLayoutCommands(Commands& commands, ViewArea& views);
void addUpCommands(Commands& commands, Workspace& workspace, ViewArea& views);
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
