// The window's commands by topic, and the menus and toolbars that show them.
#pragma once

#include <QPoint>

class QMenu;

namespace limen {

class Commands;
class MainWindow;
class ViewArea;
class Workspace;

void addEditCommands(Commands& commands, Workspace& workspace);
void addOrganiseCommands(Commands& commands, Workspace& workspace);
/// With the prefabs'.
void addClipboardCommands(MainWindow& window);
void addCreateCommands(Commands& commands, Workspace& workspace);
void addPortalCommands(Commands& commands, Workspace& workspace);
void addViewCommands(Commands& commands, Workspace& workspace);
void addLayoutCommands(Commands& commands, ViewArea& views);
void addUpCommands(Commands& commands, Workspace& workspace, ViewArea& views);
void addHabitCommands(MainWindow& window);

void addMenus(MainWindow& window);
void addToolBars(MainWindow& window);
QMenu* makeAddMenu(MainWindow& window);

/// What can be done with the selection.
void showContextMenu(MainWindow& window, const QPoint& globalPosition);

}  // namespace limen
