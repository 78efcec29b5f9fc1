// The commands that add a door or a lift. Each chooses a tool, which waits for one click.
#include "app/window/menus.h"
#include "editor/tools/mover_tools.h"

namespace limen::app {

void addMoverCommands(ui::CommandRegistry& commands, ui::ToolState& toolState) {
  const auto addDoor = [&](const QString& name, const QString& text, DoorType type, Activation activation) {
    commands.add(
        {.id = "add.door." + name,
         .text = text,
         .icon = type == DoorType::hinged ? "door-open" : "door-closed",
         .help = tr("Click a doorway or a portal to fit the door into."),
         .run = [&, type, activation] { toolState.setTool(std::make_unique<tools::DoorTool>(type, activation)); }});
  };
  addDoor("slidingUse", tr("&Sliding Door, on Use"), DoorType::sliding, Activation::use);
  addDoor("slidingApproach", tr("Sliding Door, on &Approach"), DoorType::sliding, Activation::approach);
  addDoor("slidingButton", tr("Sliding Door, by a &Button"), DoorType::sliding, Activation::button);
  addDoor("hingedUse", tr("&Hinged Door, on Use"), DoorType::hinged, Activation::use);
  addDoor("hingedApproach", tr("Hinged Door, on A&pproach"), DoorType::hinged, Activation::approach);
  addDoor("hingedButton", tr("Hinged Door, by a B&utton"), DoorType::hinged, Activation::button);

  const auto addLift = [&](const QString& name, const QString& text, Activation activation) {
    commands.add({.id = "add.lift." + name,
                  .text = text,
                  .icon = "arrow-down-up",
                  .help = tr("Click the wall under a landing, a high doorway or portal, or a floor."),
                  .run = [&, activation] { toolState.setTool(std::make_unique<tools::LiftTool>(activation)); }});
  };
  addLift("use", tr("Lift, on &Use"), Activation::use);
  addLift("approach", tr("Lift, on &Approach"), Activation::approach);
  addLift("button", tr("Lift, by a &Button"), Activation::button);
}

}  // namespace limen::app
