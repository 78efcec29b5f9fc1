// Commands that choose the active tool and change snapping.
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
  const auto addCommand = [&](ui::Command command, const std::function<void(tools::Snapping&)>& apply) {
    command.run = [&, apply] {
      tools::Snapping snapping = toolState.snapping();
      apply(snapping);
      toolState.setSnapping(snapping);
    };
    commands.add(std::move(command));
  };
  const auto addToggle = [&](ui::Command command, bool tools::Snapping::* member) {
    command.checked = [&, member] { return toolState.snapping().*member; };
    addCommand(std::move(command), [member](tools::Snapping& snapping) { snapping.*member = !(snapping.*member); });
  };
  addToggle({"snap.enabled", QObject::tr("&Snap to Grid and Angles"), "magnet", "G"}, &tools::Snapping::enabled);
  addToggle({"snap.surface", QObject::tr("Snap to Sur&faces"), "align-bottom", "Shift+G",
             QObject::tr("What you drag comes to rest on the surface under the pointer.")},
            &tools::Snapping::toSurface);
  addToggle({"snap.localAxes", QObject::tr("&Local Axes"), "compass", "Shift+V",
             QObject::tr("The gizmo follows the selection's own axes, not the space's.")},
            &tools::Snapping::localAxes);
  const auto nextStep = [](const auto& steps, double current, int offset) {
    return steps[std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(steps, current) - steps.begin() + offset, 0,
                                            std::ssize(steps) - 1)];
  };
  for (const int offset : {-1, 1}) {
    const bool finer = offset < 0;
    addCommand({finer ? "snap.finer" : "snap.coarser",
                finer ? QObject::tr("F&iner Grid") : QObject::tr("&Coarser Grid"), "", finer ? "[" : "]"},
               [=](tools::Snapping& snapping) { snapping.grid = nextStep(tools::kGridSteps, snapping.grid, offset); });
    addCommand(
        {finer ? "snap.finerAngle" : "snap.coarserAngle",
         finer ? QObject::tr("Finer &Angles") : QObject::tr("Coarser A&ngles"), "", finer ? "{" : "}"},
        [=](tools::Snapping& snapping) { snapping.angle = nextStep(tools::kAngleSteps, snapping.angle, offset); });
  }
}

}  // namespace

void addToolCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  const auto addTool = [&](ui::Command command, const std::function<std::unique_ptr<tools::Tool>()>& make) {
    const std::string id = make()->id();
    command.id = "tool." + QString::fromStdString(id);
    command.run = [&, make] { toolState.setTool(make()); };
    command.checked = [&, id] { return toolState.tool().id() == id; };
    commands.add(std::move(command));
  };
  const auto selectTool = [](tools::Gizmo::Mode mode) {
    return [mode] { return std::make_unique<tools::SelectTool>(mode); };
  };
  addTool({"", QObject::tr("Select and &Move"), "cursor", "V"}, selectTool(tools::Gizmo::Mode::move));
  addTool({"", QObject::tr("&Rotate"), "arrow-repeat", "R"}, selectTool(tools::Gizmo::Mode::rotate));
  addTool({"", QObject::tr("Resi&ze"), "bounding-box-circles", "T"}, selectTool(tools::Gizmo::Mode::resize));
  addTool({"", QObject::tr("P&ush and Pull"), "push-pull", "U",
           QObject::tr("Drag any face. Shift+drag does so while selecting, too.")},
          [] { return std::make_unique<tools::PushPullTool>(); });

  int key = 0;
  const auto addShapeTool = [&](const QString& text, Shape shape, bool cuts = false) {
    addTool(
        {"", text, cuts ? "cut" : nameOf(shape), QString::number(++key), QObject::tr("Drag it out on any surface.")},
        [=] { return std::make_unique<tools::ShapeTool>(shape, cuts); });
  };
  addShapeTool(QObject::tr("Draw Room"), Shape::room);
  addShapeTool(QObject::tr("Draw Box"), Shape::box);
  addShapeTool(QObject::tr("Draw Ramp"), Shape::ramp);
  addShapeTool(QObject::tr("Draw Stairs"), Shape::stairs);
  addShapeTool(QObject::tr("Draw Cylinder"), Shape::cylinder);
  addShapeTool(QObject::tr("Draw Arch"), Shape::arch);
  addShapeTool(QObject::tr("Draw Sphere"), Shape::sphere);
  addShapeTool(QObject::tr("Draw Cut"), Shape::box, true);

  addTool(
      {"", QObject::tr("Cut D&oorway"), "doorway", "O", QObject::tr("Drag or click on a wall to cut a plain opening.")},
      [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Mode::doorways); });
  addTool(
      {"", QObject::tr("Lay &Portal"), "portal", "P", QObject::tr("Drag or click on a wall, a floor or a ceiling.")},
      [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Mode::portals); });
  addTool({"", QObject::tr("Lin&k Portals"), "link-45deg", "L", QObject::tr("Click one portal, then another.")},
          [&] { return std::make_unique<tools::LinkTool>(document.level(), document.selection()); });
  addSnappingCommands(commands, toolState);
}

}  // namespace limen::app
