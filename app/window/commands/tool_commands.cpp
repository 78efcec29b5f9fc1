// Commands that choose the active tool and change snapping.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/tools/brushes/clip_tool.h"
#include "editor/tools/brushes/plan_tool.h"
#include "editor/tools/brushes/shear_tool.h"
#include "editor/tools/brushes/vertex_tool.h"
#include "editor/tools/link_tool.h"
#include "editor/tools/opening_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/shape_tool.h"
#include "editor/tools/tape_tool.h"
#include "editor/tools/wrap_tool.h"

namespace limen::app {
namespace {

void addSnappingCommands(ui::CommandRegistry& commands, ui::ToolState& toolState) {
  using tools::Snapping;
  const auto addCommand = [&](ui::Command command, const std::function<void(Snapping&)>& apply) {
    command.run = [&, apply] {
      Snapping snapping = toolState.snapping();
      apply(snapping);
      toolState.setSnapping(snapping);
    };
    commands.add(std::move(command));
  };
  const auto addToggle = [&](ui::Command command, bool Snapping::* member) {
    command.checked = [&, member] { return toolState.snapping().*member; };
    addCommand(std::move(command), [member](Snapping& snapping) { snapping.*member = !(snapping.*member); });
  };
  addToggle({"snap.enabled", tr("&Snap to Grid and Angles"), "magnet", "G"}, &Snapping::enabled);
  addToggle({"snap.surface", tr("Snap to Sur&faces"), "align-bottom", "Shift+G",
             tr("What you drag comes to rest on the surface under the pointer.")},
            &Snapping::toSurface);
  addToggle({"snap.localAxes", tr("&Local Axes"), "compass", "Shift+V",
             tr("The gizmo follows the selection's own axes, not the space's.")},
            &Snapping::localAxes);
  const auto addStep = [&](ui::Command command, double Snapping::* member, std::span<const double> steps, int offset) {
    addCommand(std::move(command), [=](Snapping& snapping) {
      const auto index = std::ranges::lower_bound(steps, snapping.*member) - steps.begin() + offset;
      snapping.*member = steps[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(steps) - 1)];
    });
  };
  addStep({"snap.finer", tr("F&iner Grid"), "", "["}, &Snapping::grid, tools::kGridSteps, -1);
  addStep({"snap.finerAngle", tr("Finer &Angles"), "", "{"}, &Snapping::angle, tools::kAngleSteps, -1);
  addStep({"snap.coarser", tr("&Coarser Grid"), "", "]"}, &Snapping::grid, tools::kGridSteps, 1);
  addStep({"snap.coarserAngle", tr("Coarser A&ngles"), "", "}"}, &Snapping::angle, tools::kAngleSteps, 1);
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
  addTool({"", tr("Select and &Move"), "cursor", "V"}, selectTool(tools::Gizmo::Mode::move));
  addTool({"", tr("&Rotate"), "arrow-repeat", "R"}, selectTool(tools::Gizmo::Mode::rotate));
  addTool({"", tr("Resi&ze"), "bounding-box-circles", "T"}, selectTool(tools::Gizmo::Mode::resize));
  addTool({"", tr("P&ush and Pull"), "push-pull", "U", tr("Drag any face. Shift+drag does so while selecting, too.")},
          [] { return std::make_unique<tools::PushPullTool>(); });

  int key = 0;
  const auto addShapeTool = [&](const QString& text, Shape shape, bool cuts = false) {
    addTool({"", text, cuts ? "cut" : nameOf(shape), QString::number(++key), tr("Drag it out on any surface.")},
            [=] { return std::make_unique<tools::ShapeTool>(shape, cuts); });
  };
  addShapeTool(tr("Draw Room"), Shape::room);
  addShapeTool(tr("Draw Box"), Shape::box);
  addShapeTool(tr("Draw Ramp"), Shape::ramp);
  addShapeTool(tr("Draw Stairs"), Shape::stairs);
  addShapeTool(tr("Draw Cylinder"), Shape::cylinder);
  addShapeTool(tr("Draw Arch"), Shape::arch);
  addShapeTool(tr("Draw Sphere"), Shape::sphere);
  addShapeTool(tr("Draw Cut"), Shape::box, true);

  const auto addPlanTool = [&](const QString& text, const QString& keys, Shape shape) {
    addTool({"", text, nameOf(shape), keys, tr("Click out its corners on any surface.")},
            [=] { return std::make_unique<tools::PlanTool>(shape); });
  };
  addPlanTool(tr("Draw Floor Plan"), "9", Shape::plan);
  addPlanTool(tr("Draw Prism"), "0", Shape::prism);
  addPlanTool(tr("Draw Trim"), "-", Shape::trim);
  addTool({"", tr("Edit &Vertices"), "vertex", "B", tr("Drag the vertices, edges and faces of the selected shapes.")},
          [] { return std::make_unique<tools::VertexTool>(); });
  addTool({"", tr("&Clip"), "scissors", "K", tr("Cuts the selection along a plane through two or three points.")},
          [] { return std::make_unique<tools::ClipTool>(); });
  addTool({"", tr("S&hear"), "shear", "Shift+T", tr("Drag a side of the selection to slant it.")},
          [] { return std::make_unique<tools::ShearTool>(); });
  commands.add({.id = "tool.paint",
                .text = tr("Paint and Align &Faces"),
                .icon = "paint-bucket",
                .shortcut = "M",
                .help = tr("Select and paint faces, and drag their textures."),
                .run = [&] { toolState.selectFaces({}); },
                .checked = [&] { return toolState.tool().id() == "paint"; }});
  addTool({"", tr("&Tape"), "rulers", "Shift+M", tr("Measures between two points, through portals too.")},
          [] { return std::make_unique<tools::TapeTool>(); });

  addTool({"", tr("Cut D&oorway"), "doorway", "O", tr("Drag or click on a wall to cut a plain opening.")},
          [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Mode::doorways); });
  addTool({"", tr("Lay &Portal"), "portal", "P", tr("Drag or click on a wall, a floor or a ceiling.")},
          [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Mode::portals); });
  addTool({"", tr("Lin&k Portals"), "link-45deg", "L", tr("Click one portal, then another.")},
          [&] { return std::make_unique<tools::LinkTool>(document.level(), document.selection()); });
  addTool({"", tr("La&y Mirror"), "symmetry-vertical", "Shift+P", tr("Drag or click on a wall, a floor or a ceiling.")},
          [] { return std::make_unique<tools::OpeningTool>(tools::OpeningTool::Mode::mirrors); });
  addTool({"", tr("&Wrap Space"), "infinity", "", tr("Click or drag the faces of the cell to make this space repeat.")},
          [] { return std::make_unique<tools::WrapTool>(); });
  addSnappingCommands(commands, toolState);
}

}  // namespace limen::app
