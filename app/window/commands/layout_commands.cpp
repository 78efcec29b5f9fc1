// Commands that choose the viewport layout and the camera's up direction.
#include "app/window/menus.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/view_guides.h"

namespace limen::app {

void addLayoutCommands(ui::CommandRegistry& commands, ui::ViewportLayout& viewports) {
  int number = 0;
  const auto addCommand = [&](const QString& id, const QString& text, const ui::VisibleViewports& layout) {
    commands.add({.id = "layout." + id,
                  .text = text,
                  .shortcut = QString("Alt+%1").arg(++number),
                  .run = [&viewports, layout] { viewports.setVisibleViewports(layout); },
                  .checked = [&viewports, layout] { return viewports.visibleViewports() == layout; }});
  };
  using enum tools::Projection;
  addCommand("perspective", tr("&Perspective View"), {perspective});
  addCommand("top", tr("&Top View"), {top});
  addCommand("front", tr("&Front View"), {front});
  addCommand("side", tr("&Side View"), {side});
  addCommand("splitTop", tr("Perspective and T&op"), {perspective, top});
  addCommand("splitFront", tr("Perspective and F&ront"), {perspective, front});
  addCommand("splitSide", tr("Perspective and S&ide"), {perspective, side});
  addCommand("four", tr("&All Four Viewports"), {perspective, top, front, side});
  commands.add({.id = "view.portalPreview",
                .text = tr("Portal Pre&view"),
                .icon = "pip",
                .shortcut = "F4",
                .help = tr("An inset with what the selected portal shows."),
                .run = [&] { viewports.setPreviewsPortals(!viewports.previewsPortals()); },
                .checked = [&] { return viewports.previewsPortals(); }});
  // The orthographic viewport under the pointer, or else the first that is shown.
  const auto sliced = [&]() -> ui::Viewport* {
    ui::Viewport* chosen = nullptr;
    for (ui::Viewport* viewport : viewports.viewports()) {
      if (viewport->isVisible() && viewport->camera().isOrthographic() &&
          (!chosen || viewport == viewports.hoveredViewport()))
        chosen = viewport;
    }
    return chosen;
  };
  const auto toggleSlice = [&, sliced] {
    if (!sliced()) viewports.setVisibleViewports({perspective, top});
    if (ui::Viewport* viewport = sliced()) viewport->toggleSlice();
  };
  commands.add({.id = "view.slice",
                .text = tr("&Slice"),
                .icon = "layers-half",
                .shortcut = "Alt+Z",
                .help = tr("Hides what is above a height in the top view, or before a depth in the front or side view. "
                           "Ctrl+wheel moves the slice."),
                .run = toggleSlice,
                .checked = [sliced] { return sliced() && sliced()->camera().slice(); }});
}

void addUpCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                   ui::StatusMessages& status, ui::ViewportLayout& viewports) {
  const auto setCameraUp = [&](const glm::dvec3& up) {
    viewState.camera().setUpDirection(glm::normalize(roundNoise(up)));
    emit viewState.redrawRequested();
  };
  commands.add({.id = "up.surface",
                .text = tr("Up from the &Surface"),
                .icon = "arrow-bar-up",
                .shortcut = "Y",
                .help = tr("Makes the surface under the pointer, or in the middle of the viewport, the floor of "
                           "the camera and the grid."),
                .run = [&, setCameraUp] {
                  if (const auto hit = viewports.surfaceUnderPointer()) {
                    setCameraUp(glm::transpose(rotationOf(hit->path.warp)) * hit->normal);
                  } else {
                    status.post(tr("There is no surface there to take \"up\" from."));
                  }
                }});
  commands.add({.id = "up.gravity",
                .text = tr("Up against &Gravity"),
                .shortcut = "Shift+Y",
                .help = tr("Stands the camera and the grid upright in their space."),
                .run = [&, setCameraUp] { setCameraUp(upOf(document.level(), viewState.camera().space())); }});
  for (int index = 0; index < 6; ++index) {
    glm::dvec3 up(0);
    up[index / 2] = index % 2 == 0 ? 1 : -1;
    commands.add({.id = QString("up.%1%2").arg(index % 2 == 0 ? "plus" : "minus").arg("XYZ"[index / 2]),
                  .text = tr("Up Is %1").arg(QString::fromStdString(tools::describeDirection(up))),
                  .run = [setCameraUp, up] { setCameraUp(up); }});
  }
}

}  // namespace limen::app
