// The commands of Portal > Illusions.
#include <QInputDialog>

#include "app/window/menus.h"
#include "editor/edits/illusions/illusions.h"

namespace limen::app {

void addIllusionCommands(ui::CommandRegistry& commands, Document& document, QWidget& window) {
  const auto selectedObject = [&document] {
    const Selection& selection = document.selection();
    const bool isOne = selection.size() == 1 && selection[0].kind == Kind::object;
    return isOne ? document.level().objects.find(selection[0].key) : nullptr;
  };
  const auto hasShape = [selectedObject](std::vector<Shape> shapes) {
    return [selectedObject, wanted = std::move(shapes)] {
      return selectedObject() && std::ranges::count(wanted, selectedObject()->shape()) > 0;
    };
  };
  const auto makePillar = [&] {
    bool isAccepted = false;
    const int rooms = QInputDialog::getInt(&window, tr("Pillar with Rooms Around It"), tr("Number of rooms:"), 3, 2,
                                           kMaxPillarRooms, 1, &isAccepted);
    if (isAccepted)
      document.history().apply(tr("Make Pillar"), [rooms](Draft& draft) { return makePillarOfRooms(draft, rooms); });
  };
  commands.add({.id = "illusion.pillar",
                .text = tr("&Pillar with Rooms Around It…"),
                .help = tr("Each lap around the selected box or cylinder leads into another room."),
                .run = makePillar,
                .enabled = hasShape({Shape::box, Shape::cylinder})});
  const auto askAndMakeTunnel = [&, selectedObject] {
    const double outside = std::max(selectedObject()->size().x, selectedObject()->size().z);
    bool isAccepted = false;
    const double length = QInputDialog::getDouble(&window, tr("Tunnel"),
                                                  tr("It is %1 m long outside. Length inside, in metres:").arg(outside),
                                                  4 * outside, 0.25, 1e4, 2, &isAccepted);
    if (isAccepted)
      document.history().apply(tr("Make Tunnel"), [length](Draft& draft) { return makeTunnel(draft, length); });
  };
  commands.add({.id = "illusion.tunnel",
                .text = tr("&Tunnel Longer or Shorter Inside…"),
                .help = tr("The selected box gets a mouth at each end, with a passage of any length between them."),
                .run = askAndMakeTunnel,
                .enabled = hasShape({Shape::box})});
  commands.add({.id = "illusion.worldBox",
                .text = tr("&Box of Worlds"),
                .help = tr("Each face of the selected box opens into a space of its own."),
                .run = [&] { document.history().apply(tr("Make Box of Worlds"), makeWorldBox); },
                .enabled = hasShape({Shape::box})});
  commands.add({.id = "illusion.house",
                .text = tr("&House That Contains Itself"),
                .help = tr("The selected room gets a door, and a model of itself that the door leads out of."),
                .run = [&] { document.history().apply(tr("Make House in Itself"), makeHouseInItself); },
                .enabled = hasShape({Shape::room})});
}

}  // namespace limen::app
