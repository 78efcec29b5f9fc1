// Commands for the view mode, render quality and other view options.
#include <QSettings>

#include "app/window/menus.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/view_state.h"

namespace limen::app {
namespace {

void addQualityCommands(ui::CommandRegistry& commands, ui::ViewState& viewState) {
  const auto addCommand = [&](const QString& name, const QString& text, std::optional<renderer::Quality> quality,
                              const QString& help) {
    const auto choose = [&, name, quality] {
      ui::ViewOptions options = viewState.viewOptions();
      options.quality = quality;
      viewState.setViewOptions(options);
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
  addCommand(
      "automatic", QObject::tr("&Automatic Quality"), {},
      QObject::tr("High on a graphics card, and medium without one. A slow view gets fewer pixels while it moves."));
  addCommand("low", QObject::tr("&Low Quality"), renderer::Quality::low,
             QObject::tr("No antialiasing or normal maps, coarse shadows and few lights."));
  addCommand("medium", QObject::tr("&Medium Quality"), renderer::Quality::medium,
             QObject::tr("Antialiasing, normal maps and finer shadows."));
  addCommand("high", QObject::tr("&High Quality"), renderer::Quality::high,
             QObject::tr("Soft shadows, sharp distant textures and the most lights."));
}

}  // namespace

void addViewCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  addQualityCommands(commands, viewState);
  const auto addOption = [&]<class T>(ui::Command command, T ui::ViewOptions::* member, T value) {
    command.checked = [&, member, value] { return viewState.viewOptions().*member == value; };
    command.run = [&, member, value] {
      ui::ViewOptions options = viewState.viewOptions();
      if constexpr (std::is_same_v<T, bool>) {
        options.*member = options.*member != value;
      } else {
        options.*member = value;
      }
      viewState.setViewOptions(options);
    };
    command.when = ui::When::always;
    commands.add(std::move(command));
  };
  addOption({"view.lit", QObject::tr("&Lit"), "sun", "F6"}, &ui::ViewOptions::mode, renderer::Mode::lit);
  addOption(
      {"view.flat", QObject::tr("&Flat"), "square-half", "F7", QObject::tr("Every surface in exactly its colour.")},
      &ui::ViewOptions::mode, renderer::Mode::flat);
  addOption({"view.masks", QObject::tr("&Masks"), "mask", "F8",
             QObject::tr("The mask ID of the first open portal on each sight line, each in a colour of its own.")},
            &ui::ViewOptions::mode, renderer::Mode::masks);
  addOption({"view.depth", QObject::tr("&Depth"), "layers", "",
             QObject::tr("How many portals deep each pixel is seen, from blue to red.")},
            &ui::ViewOptions::mode, renderer::Mode::depth);
  addOption({"view.overdraw", QObject::tr("&Overdraw"), "front", "",
             QObject::tr("How often each pixel is drawn: the darker, the more often.")},
            &ui::ViewOptions::mode, renderer::Mode::overdraw);
  addOption(
      {"view.marks", QObject::tr("&Editor Marks"), "bounding-box", "F9", QObject::tr("Outlines, labels and handles.")},
      &ui::ViewOptions::overlays, true);
  addOption({"view.grid", QObject::tr("&Grid"), "grid-3x3"}, &ui::ViewOptions::grid, true);
  addOption({"view.trail", QObject::tr("&Trail"), "bezier", "",
             QObject::tr("Where the chosen walk or the last play-test went.")},
            &ui::ViewOptions::trail, true);
  addOption({"view.portalViews", QObject::tr("&Portal Views"), "portal", "F10",
             QObject::tr("Off, every portal is a panel of its colour.")},
            &ui::ViewOptions::portalViews, true);
  addOption({"view.animate", QObject::tr("&Animate"), "stars", "Shift+F6",
             QObject::tr("Lets flames, fog, particles and models move while you edit. In play they always do.")},
            &ui::ViewOptions::animate, true);
  addOption({"view.cutAway", QObject::tr("&Cut Away Walls"), "room", "",
             QObject::tr("Shows the inside of rooms when you look from outside.")},
            &ui::ViewOptions::cutAway, true);
  commands.add({.id = "view.frame",
                .text = QObject::tr("F&rame Selection"),
                .icon = "fullscreen",
                .shortcut = "F",
                .help = QObject::tr("Brings the selection into view, or the whole space."),
                .run = [&] { emit viewState.framingRequested(document.selection()); }});
}

}  // namespace limen::app
