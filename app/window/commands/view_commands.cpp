// Commands for the view mode, render quality and other view options.
#include <QSettings>

#include "app/window/menus.h"

namespace limen::app {
namespace {

template <class T>
void setViewOption(ui::ViewState& viewState, T ui::ViewOptions::* member, T value) {
  ui::ViewOptions options = viewState.viewOptions();
  options.*member = value;
  viewState.setViewOptions(options);
}

void addQualityCommands(ui::CommandRegistry& commands, ui::ViewState& viewState) {
  const auto addCommand = [&](const QString& name, const QString& text, std::optional<renderer::Quality> quality,
                              const QString& help) {
    const auto choose = [&, name, quality] {
      setViewOption(viewState, &ui::ViewOptions::quality, quality);
      QSettings().setValue("view/quality", name);
    };
    if (QSettings().value("view/quality") == name) choose();
    commands.add({.id = "quality." + name,
                  .text = text,
                  .help = help,
                  .run = choose,
                  .checked = [&, quality] { return viewState.viewOptions().quality == quality; },
                  .when = ui::When::always});
  };
  addCommand("automatic", tr("&Automatic Quality"), {},
             tr("High on a graphics card, and medium without one. A slow viewport gets fewer pixels while it moves."));
  addCommand("low", tr("&Low Quality"), renderer::Quality::low,
             tr("No antialiasing or normal maps, coarse shadows and few lights."));
  addCommand("medium", tr("&Medium Quality"), renderer::Quality::medium,
             tr("Antialiasing, normal maps and finer shadows."));
  addCommand("high", tr("&High Quality"), renderer::Quality::high,
             tr("Soft shadows, sharp distant textures and the most lights."));
}

}  // namespace

void addViewCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  addQualityCommands(commands, viewState);
  const auto addMode = [&](ui::Command command, renderer::Mode mode) {
    command.checked = [&, mode] { return viewState.viewOptions().mode == mode; };
    command.run = [&, mode] { setViewOption(viewState, &ui::ViewOptions::mode, mode); };
    command.when = ui::When::always;
    commands.add(std::move(command));
  };
  const auto addToggle = [&](ui::Command command, bool ui::ViewOptions::* member) {
    command.checked = [&, member] { return viewState.viewOptions().*member; };
    command.run = [&, member] { setViewOption(viewState, member, !(viewState.viewOptions().*member)); };
    command.when = ui::When::always;
    commands.add(std::move(command));
  };
  addMode({"view.lit", tr("&Lit"), "sun", "F6"}, renderer::Mode::lit);
  addMode({"view.flat", tr("&Flat"), "square-half", "F7", tr("Every surface in exactly its colour.")},
          renderer::Mode::flat);
  addMode({"view.masks", tr("&Masks"), "mask", "F8",
           tr("The mask ID of the first open portal on each sight line, each in a colour of its own.")},
          renderer::Mode::masks);
  addMode({"view.depth", tr("&Depth"), "layers", "", tr("How many portals deep each pixel is seen, from blue to red.")},
          renderer::Mode::depth);
  addMode(
      {"view.overdraw", tr("&Overdraw"), "front", "", tr("How often each pixel is drawn: the darker, the more often.")},
      renderer::Mode::overdraw);
  addToggle({"view.marks", tr("&Editor Marks"), "bounding-box", "F9", tr("Outlines, labels and handles.")},
            &ui::ViewOptions::overlays);
  addToggle({"view.grid", tr("&Grid"), "grid-3x3"}, &ui::ViewOptions::grid);
  addToggle({"view.trail", tr("&Trail"), "bezier", "", tr("Where the chosen walk or the last play-test went.")},
            &ui::ViewOptions::trail);
  addToggle(
      {"view.portalViews", tr("&Portal Views"), "portal", "F10", tr("Off, every portal is a panel of its colour.")},
      &ui::ViewOptions::portalViews);
  addToggle({"view.animate", tr("&Animate"), "stars", "Shift+F6",
             tr("Lets flames, fog, particles and models move while you edit. In play they always do.")},
            &ui::ViewOptions::animate);
  addToggle(
      {"view.cutAway", tr("&Cut Away Walls"), "room", "", tr("Shows the inside of rooms when you look from outside.")},
      &ui::ViewOptions::cutAway);
  addToggle({"view.wireframe", tr("&Wireframe"), "grid-3x3", "Shift+F7",
             tr("Shows only edges in the top, front and side views.")},
            &ui::ViewOptions::wireframe);
  addToggle(
      {"view.statistics", tr("Stat&istics"), "stopwatch", "", tr("The CPU and GPU time of each pass of the frame.")},
      &ui::ViewOptions::statistics);
  commands.add({.id = "view.frame",
                .text = tr("F&rame Selection"),
                .icon = "fullscreen",
                .shortcut = "F",
                .help = tr("Brings the selection into view, or the whole space."),
                .run = [&] { emit viewState.framingRequested(document.selection()); }});
}

}  // namespace limen::app
