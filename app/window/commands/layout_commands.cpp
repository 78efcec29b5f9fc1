// Which views are shown, and which way is up in them.
#include "app/window/menus.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/view_guides.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/viewport/viewport_layout.h"

namespace limen::app {

void addLayoutCommands(ui::CommandRegistry& commands, ui::ViewportLayout& views) {
  int number = 0;
  const auto offer = [&](const QString& id, const QString& text, const ui::VisibleViews& layout) {
    commands.add({.id = "layout." + id,
                  .text = text,
                  .shortcut = QString("Alt+%1").arg(++number),
                  .run = [&views, layout] { views.setViewLayout(layout); },
                  .checked = [&views, layout] { return views.viewLayout() == layout; }});
  };
  using enum tools::Projection;
  offer("perspective", QObject::tr("&Perspective View"), {perspective});
  offer("top", QObject::tr("&Top View"), {top});
  offer("front", QObject::tr("&Front View"), {front});
  offer("side", QObject::tr("&Side View"), {side});
  offer("splitTop", QObject::tr("Perspective and T&op"), {perspective, top});
  offer("splitFront", QObject::tr("Perspective and F&ront"), {perspective, front});
  offer("splitSide", QObject::tr("Perspective and S&ide"), {perspective, side});
  offer("four", QObject::tr("&All Four Views"), {perspective, top, front, side});
  commands.add({.id = "view.portalPreview",
                .text = QObject::tr("Portal Pre&view"),
                .icon = "pip",
                .shortcut = "F4",
                .help = QObject::tr("An inset with what the selected portal shows."),
                .run = [&] { views.setPreviewsPortals(!views.previewsPortals()); },
                .checked = [&] { return views.previewsPortals(); }});
}

void addUpCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                   ui::StatusMessages& status, ui::ViewportLayout& views) {
  const auto adopt = [&](const glm::dvec3& up) {
    viewState.camera().adoptUp(glm::normalize(tidy(up)));
    emit viewState.looksChanged();
  };
  commands.add({.id = "up.surface",
                .text = QObject::tr("Up from the &Surface"),
                .icon = "arrow-bar-up",
                .shortcut = "Y",
                .help = QObject::tr("Makes the surface under the pointer, or in the middle of the view, the floor of "
                                    "the camera and the grid."),
                .run = [&, adopt] {
                  if (const auto hit = views.surfaceAimedAt()) {
                    adopt(glm::transpose(rotationOf(hit->passage.warp)) * hit->normal);
                  } else {
                    emit status.noticed(QObject::tr("There is no surface there to take \"up\" from."));
                  }
                }});
  commands.add({.id = "up.gravity",
                .text = QObject::tr("Up against &Gravity"),
                .shortcut = "Shift+Y",
                .help = QObject::tr("Stands the camera and the grid upright in their space."),
                .run = [&, adopt] { adopt(upOf(document.level(), viewState.camera().space())); }});
  for (int index = 0; index < 6; ++index) {
    glm::dvec3 up(0);
    up[index / 2] = index % 2 == 0 ? 1 : -1;
    commands.add({.id = QString("up.%1%2").arg(index % 2 == 0 ? "plus" : "minus").arg("XYZ"[index / 2]),
                  .text = QObject::tr("Up Is %1").arg(QString::fromStdString(tools::describeDirection(up))),
                  .run = [adopt, up] { adopt(up); }});
  }
}

}  // namespace limen::app
