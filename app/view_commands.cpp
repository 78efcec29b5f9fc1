// How the level is shown.
#include <QSettings>

#include "app/menus.h"
#include "editor/panels/commands.h"
#include "editor/viewport/view_state.h"

namespace limen {
namespace {

void addQualityCommands(Commands& commands, ViewState& viewState) {
  const auto offer = [&](const QString& name, const QString& text, std::optional<render::Quality> quality,
                         const QString& help) {
    const auto choose = [&, name, quality] {
      ViewOptions options = viewState.viewOptions();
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
                  .when = When::always});
  };
  offer("automatic", QObject::tr("&Automatic Quality"), {},
        QObject::tr("High on a graphics card, and medium without one. A slow view gets fewer pixels while it moves."));
  offer("low", QObject::tr("&Low Quality"), render::Quality::low,
        QObject::tr("No antialiasing or normal maps, coarse shadows and few lights."));
  offer("medium", QObject::tr("&Medium Quality"), render::Quality::medium,
        QObject::tr("Antialiasing, normal maps and finer shadows."));
  offer("high", QObject::tr("&High Quality"), render::Quality::high,
        QObject::tr("Soft shadows, sharp distant textures and the most lights."));
}

}  // namespace

void addViewCommands(Commands& commands, Document& document, ViewState& viewState) {
  addQualityCommands(commands, viewState);
  const auto option = [&]<class T>(Command command, T ViewOptions::* member, T value) {
    command.checked = [&, member, value] { return viewState.viewOptions().*member == value; };
    command.run = [&, member, value] {
      ViewOptions options = viewState.viewOptions();
      if constexpr (std::is_same_v<T, bool>) {
        options.*member = options.*member != value;
      } else {
        options.*member = value;
      }
      viewState.setViewOptions(options);
    };
    command.when = When::always;
    commands.add(std::move(command));
  };
  option({"view.lit", QObject::tr("&Lit"), "sun", "F6"}, &ViewOptions::mode, render::Mode::lit);
  option({"view.flat", QObject::tr("&Flat"), "square-half", "F7", QObject::tr("Every surface in exactly its colour.")},
         &ViewOptions::mode, render::Mode::flat);
  option({"view.masks", QObject::tr("&Masks"), "mask", "F8",
          QObject::tr("The mask ID of the first open portal on each sight line, each in a colour of its own.")},
         &ViewOptions::mode, render::Mode::masks);
  option({"view.depth", QObject::tr("&Depth"), "layers", "",
          QObject::tr("How many portals deep each pixel is seen, from blue to red.")},
         &ViewOptions::mode, render::Mode::depth);
  option({"view.overdraw", QObject::tr("&Overdraw"), "front", "",
          QObject::tr("How often each pixel is painted: the darker, the more often.")},
         &ViewOptions::mode, render::Mode::overdraw);
  option(
      {"view.marks", QObject::tr("&Editor Marks"), "bounding-box", "F9", QObject::tr("Outlines, labels and handles.")},
      &ViewOptions::marks, true);
  option({"view.grid", QObject::tr("&Grid"), "grid-3x3"}, &ViewOptions::grid, true);
  option({"view.trail", QObject::tr("&Trail"), "bezier", "",
          QObject::tr("Where the chosen walk or the last play-test went.")},
         &ViewOptions::trail, true);
  option({"view.portalViews", QObject::tr("&Portal Views"), "portal", "F10",
          QObject::tr("Off, every portal is a panel of its colour.")},
         &ViewOptions::portalViews, true);
  option({"view.animate", QObject::tr("&Animate"), "stars", "Shift+F6",
          QObject::tr("Lets flames, fog, figures and models move while you edit. In play they always do.")},
         &ViewOptions::animate, true);
  option({"view.cutAway", QObject::tr("&Cut Away Walls"), "room", "",
          QObject::tr("Shows the inside of rooms when you look from outside.")},
         &ViewOptions::cutAway, true);
  commands.add({.id = "view.frame",
                .text = QObject::tr("F&rame Selection"),
                .icon = "fullscreen",
                .shortcut = "F",
                .help = QObject::tr("Brings the selection into view, or the whole space."),
                .run = [&] { emit viewState.framingWanted(document.selection()); }});
}

}  // namespace limen
