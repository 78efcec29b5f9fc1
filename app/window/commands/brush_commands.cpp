// The Shape menu's commands, which turn the selection into brushes and reshape it.
#include <QInputDialog>

#include "app/window/menus.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/brushes/trim_edits.h"
#include "editor/tools/brushes/vertex_tool.h"

namespace limen::app {

void addBrushCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState, QWidget& window) {
  // `makeEdit` runs when the command does, so that it can read the grid and the tool.
  const auto add = [&](ui::Command command, const std::function<Edit()>& makeEdit) {
    command.run = [&, makeEdit, name = QString(command.text).remove('&')] {
      document.history().applyInBackground(name, makeEdit());
    };
    if (!command.enabled) command.enabled = [&] { return !document.selection().empty(); };
    commands.add(std::move(command));
  };
  add({"brush.convert", tr("Con&vert to Brushes"), "brush", "", tr("Replaces each selected shape with convex pieces.")},
      [] { return convertToBrushes; });
  add({"brush.merge", tr("&Merge"), "union", "Ctrl+J", tr("Replaces the selected shapes with their convex hull.")},
      [] { return mergeSelection; });
  add({"brush.intersect", tr("&Intersect"), "intersect", "Ctrl+Shift+J",
       tr("Keeps the volume that the selected shapes share.")},
      [] { return intersectSelection; });
  add({"brush.hollow", tr("&Hollow"), "", "Ctrl+H", tr("Leaves walls that are one grid step thick.")},
      [&] { return [grid = toolState.snapping().grid](Draft& draft) { return hollowSelection(draft, grid); }; });
  const auto scaleTop = [&] {
    bool isAccepted = false;
    const double percent =
        QInputDialog::getDouble(&window, tr("Scale the Top"), tr("Size of the top, in percent. At 0 it is a point:"),
                                50, 0, 1000, 1, &isAccepted);
    if (!isAccepted) return;
    document.history().applyInBackground(tr("Scale the Top"),
                                         [percent](Draft& draft) { return scaleTops(draft, percent / 100); });
  };
  commands.add({.id = "brush.scaleTop",
                .text = tr("Scale the To&p…"),
                .help = tr("Makes a pyramid of a box, or a cone of a cylinder, whole or truncated."),
                .run = scaleTop,
                .enabled = [&] { return !document.selection().empty(); }});
  add({"brush.applyCut", tr("Apply &Cut"), "subtract", "",
       tr("Subtracts the selected cuts for good, and removes them.")},
      [] { return applyCuts; });
  add({"brush.trim", tr("Run &Trim Round Room"), "trim", "",
       tr("Adds a skirting board that stops at doorways and portals.")},
      [&] {
        return [material = toolState.material()](Draft& draft) {
          return trimRooms(draft, useMaterial(draft.level, material));
        };
      });

  const auto components = [&] {
    const auto* tool = dynamic_cast<const tools::VertexTool*>(&toolState.tool());
    return tool ? tool->selectedComponents(document.level(), document.selection()) : std::vector<Component>();
  };
  const auto hasComponents = [components] { return !components().empty(); };
  const auto space = [&] { return reshapableIn(document.level(), document.selection()).back()->space; };
  add({.id = "brush.bevel",
       .text = tr("&Bevel"),
       .shortcut = "Shift+B",
       .help = tr("Cuts one grid step off the vertices and edges that Edit Vertices has selected."),
       .enabled = hasComponents},
      [&, components, space] {
        return [parts = components(), id = space(), grid = toolState.snapping().grid](Draft& draft) {
          return bevelComponents(draft, id, parts, grid);
        };
      });
  add({.id = "brush.mergeVertices",
       .text = tr("Merge V&ertices"),
       .shortcut = "Shift+J",
       .help = tr("Merges the vertices that Edit Vertices has selected into the first."),
       .enabled = hasComponents},
      [components, space] {
        return [parts = components(), id = space()](Draft& draft) { return mergeComponents(draft, id, parts); };
      });
}

}  // namespace limen::app
