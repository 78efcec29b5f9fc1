// Choosing a tool, and how it snaps.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/tools/link_tool.h"
#include "editor/tools/opening_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/shape_tool.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/tool_state.h"

namespace limen::app {
namespace {

void addSnappingCommands(ui::CommandRegistry& commands, ui::ToolState& toolState) {
  const auto change = [&](ui::Command command, const std::function<void(tools::Snapping&)>& how) {
    command.run = [&, how] {
      tools::Snapping snapping = toolState.snapping();
      how(snapping);
      toolState.setSnapping(snapping);
    };
    commands.add(std::move(command));
  };
  const auto toggle = [&](ui::Command command, bool tools::Snapping::* member) {
    command.checked = [&, member] { return toolState.snapping().*member; };
    change(std::move(command), [member](tools::Snapping& snapping) { snapping.*member = !(snapping.*member); });
  };
  toggle({"snap.enabled", QObject::tr("&Snap to Grid and Angles"), "magnet", "G"}, &tools::Snapping::enabled);
  toggle({"snap.surface", QObject::tr("Snap to Sur&faces"), "align-bottom", "Shift+G",
          QObject::tr("What you drag comes to rest on the surface under the pointer.")},
         &tools::Snapping::toSurface);
  toggle({"snap.localAxes", QObject::tr("&Local Axes"), "compass", "Shift+V",
          QObject::tr("The gizmo follows the selection's own axes, not the space's.")},
         &tools::Snapping::localAxes);
  const auto stepped = [](const auto& steps, double now, int by) {
    return steps[std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(steps, now) - steps.begin() + by, 0,
                                            std::ssize(steps) - 1)];
  };
  for (const int by : {-1, 1}) {
    const bool finer = by < 0;
    change({finer ? "snap.finer" : "snap.coarser", finer ? QObject::tr("F&iner Grid") : QObject::tr("&Coarser Grid"),
            "", finer ? "[" : "]"},
           [=](tools::Snapping& snapping) { snapping.grid = stepped(tools::kGridSteps, snapping.grid, by); });
    change({finer ? "snap.finerAngle" : "snap.coarserAngle",
            finer ? QObject::tr("Finer &Angles") : QObject::tr("Coarser A&ngles"), "", finer ? "{" : "}"},
           [=](tools::Snapping& snapping) { snapping.angle = stepped(tools::kAngleSteps, snapping.angle, by); });
  }
}

}  // namespace

void addToolCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  const auto offer = [&](ui::Command command, const std::function<std::unique_ptr<tools::Tool>()>& make) {
    const std::string id = make()->id();
    command.id = "tool." + QString::fromStdString(id);
    command.run = [&, make] { toolState.setTool(make()); };
    command.checked = [&, id] { return toolState.tool().id() == id; };
    commands.add(std::move(command));
  };
  const auto selectingWith = [](tools::Gizmo::Mode mode) {
    return [mode] { return std::make_unique<tools::SelectTool>(mode); };
  };
  offer({"", QObject::tr("Select and &Move"), "cursor", "V"}, selectingWith(tools::Gizmo::Mode::move));
  offer({"", QObject::tr("&Rotate"), "arrow-repeat", "R"}, selectingWith(tools::Gizmo::Mode::rotate));
  offer({"", QObject::tr("Resi&ze"), "bounding-box-circles", "T"}, selectingWith(tools::Gizmo::Mode::resize));
  offer({"", QObject::tr("P&ush and Pull"), "push-pull", "U",
         QObject::tr("Drag any face. Shift+drag does so while selecting, too.")},
        [] { return std::make_unique<tools::PushPullTool>(); });

  int key = 0;
  const auto shape = [&](const QString& text, Shape which, bool cuts = false) {
    offer({"", text, cuts ? "cut" : nameOf(which), QString::number(++key), QObject::tr("Drag it out on any surface.")},
          [=] { return std::make_unique<tools::ShapeTool>(which, cuts); });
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
      [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Makes::doorways); });
  offer({"", QObject::tr("Lay &Portal"), "portal", "P", QObject::tr("Drag or click on a wall, a floor or a ceiling.")},
        [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Makes::portals); });
  offer({"", QObject::tr("Lin&k Portals"), "link-45deg", "L", QObject::tr("Click one portal, then another.")},
        [&] { return std::make_unique<tools::LinkTool>(document.level(), document.selection()); });
  addSnappingCommands(commands, toolState);
}

}  // namespace limen::app
