// Choosing a tool, and how it snaps.
#include "app/menus.h"
#include "editor/edits/adding.h"
#include "editor/panels/commands.h"
#include "editor/tools/link_tool.h"
#include "editor/tools/opening_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/shape_tool.h"
#include "editor/viewport/tool_state.h"

namespace limen {
namespace {

void addSnappingCommands(Commands& commands, ToolState& toolState) {
  const auto change = [&](Command command, const std::function<void(Snapping&)>& how) {
    command.run = [&, how] {
      Snapping snapping = toolState.snapping();
      how(snapping);
      toolState.setSnapping(snapping);
    };
    commands.add(std::move(command));
  };
  const auto toggle = [&](Command command, bool Snapping::* member) {
    command.checked = [&, member] { return toolState.snapping().*member; };
    change(std::move(command), [member](Snapping& snapping) { snapping.*member = !(snapping.*member); });
  };
  toggle({"snap.enabled", QObject::tr("&Snap to Grid and Angles"), "magnet", "G"}, &Snapping::enabled);
  toggle({"snap.surface", QObject::tr("Snap to Sur&faces"), "align-bottom", "Shift+G",
          QObject::tr("What you drag comes to rest on the surface under the pointer.")},
         &Snapping::toSurface);
  toggle({"snap.localAxes", QObject::tr("&Local Axes"), "compass", "Shift+V",
          QObject::tr("The gizmo follows the selection's own axes, not the space's.")},
         &Snapping::localAxes);
  const auto stepped = [](const auto& steps, double now, int by) {
    return steps[std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(steps, now) - steps.begin() + by, 0,
                                            std::ssize(steps) - 1)];
  };
  for (const int by : {-1, 1}) {
    const bool finer = by < 0;
    change({finer ? "snap.finer" : "snap.coarser", finer ? QObject::tr("F&iner Grid") : QObject::tr("&Coarser Grid"),
            "", finer ? "[" : "]"},
           [=](Snapping& snapping) { snapping.grid = stepped(kGridSteps, snapping.grid, by); });
    change({finer ? "snap.finerAngle" : "snap.coarserAngle",
            finer ? QObject::tr("Finer &Angles") : QObject::tr("Coarser A&ngles"), "", finer ? "{" : "}"},
           [=](Snapping& snapping) { snapping.angle = stepped(kAngleSteps, snapping.angle, by); });
  }
}

}  // namespace

void addToolCommands(Commands& commands, Document& document, ToolState& toolState) {
  const auto offer = [&](Command command, const std::function<std::unique_ptr<Tool>()>& make) {
    const std::string id = make()->id();
    command.id = "tool." + QString::fromStdString(id);
    command.run = [&, make] { toolState.setTool(make()); };
    command.checked = [&, id] { return toolState.tool().id() == id; };
    commands.add(std::move(command));
  };
  const auto selectingWith = [](Gizmo::Mode mode) { return [mode] { return std::make_unique<SelectTool>(mode); }; };
  offer({"", QObject::tr("Select and &Move"), "cursor", "V"}, selectingWith(Gizmo::Mode::move));
  offer({"", QObject::tr("&Rotate"), "arrow-repeat", "R"}, selectingWith(Gizmo::Mode::rotate));
  offer({"", QObject::tr("Resi&ze"), "bounding-box-circles", "T"}, selectingWith(Gizmo::Mode::resize));
  offer({"", QObject::tr("P&ush and Pull"), "push-pull", "U",
         QObject::tr("Drag any face. Shift+drag does so while selecting, too.")},
        [] { return std::make_unique<FaceTool>(); });

  int key = 0;
  const auto shape = [&](const QString& text, Shape which, bool cuts = false) {
    offer({"", text, cuts ? "cut" : nameOf(which), QString::number(++key), QObject::tr("Drag it out on any surface.")},
          [=] { return std::make_unique<ShapeTool>(which, cuts); });
  };
  shape(QObject::tr("Draw Room"), Shape::room);
  shape(QObject::tr("Draw Box"), Shape::box);
  shape(QObject::tr("Draw Ramp"), Shape::ramp);
  shape(QObject::tr("Draw Stairs"), Shape::stairs);
  shape(QObject::tr("Draw Cylinder"), Shape::cylinder);
  shape(QObject::tr("Draw Arch"), Shape::arch);
  shape(QObject::tr("Draw Sphere"), Shape::sphere);
  shape(QObject::tr("Draw Cut"), Shape::box, true);

  offer(
      {"", QObject::tr("Cut D&oorway"), "doorway", "O", QObject::tr("Drag or click on a wall to cut a plain opening.")},
      [] { return std::make_unique<OpeningTool>(OpeningTool::Makes::doorways); });
  offer({"", QObject::tr("Lay &Portal"), "portal", "P", QObject::tr("Drag or click on a wall, a floor or a ceiling.")},
        [] { return std::make_unique<OpeningTool>(OpeningTool::Makes::portals); });
  offer({"", QObject::tr("Lin&k Portals"), "link-45deg", "L", QObject::tr("Click one portal, then another.")},
        [&] { return std::make_unique<LinkTool>(document.level(), document.selection()); });
  addSnappingCommands(commands, toolState);
}

}  // namespace limen
