// Commands that start, stop and control a play-test.
#include "app/window/menus.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/state/view_state.h"

namespace limen::app {

void addPlayCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                     ui::PlayController& playController) {
  const auto play = [&](bool fromCamera) {
    document.whenAssetsLoaded([&, fromCamera] { playController.playFrom(fromCamera ? &viewState.camera() : nullptr); });
  };
  commands.add({.id = "play.spawn",
                .text = QObject::tr("&Play"),
                .icon = "play-fill",
                .shortcut = "F5",
                .help = QObject::tr("Plays the level from its spawn. Nothing that happens changes the level."),
                .run = [play] { play(false); },
                .when = ui::When::always});
  commands.add({.id = "play.camera",
                .text = QObject::tr("Play from the &Camera"),
                .icon = "camera-video",
                .shortcut = "Shift+F5",
                .run = [play] { play(true); },
                .when = ui::When::always});
  commands.add({.id = "play.stop",
                .text = QObject::tr("&Stop"),
                .icon = "stop-fill",
                .shortcut = "Esc",
                .run = [&] { playController.stopPlaying(); },
                .when = ui::When::playing});

  const auto addSessionCommand = [&](ui::Command command, const std::function<void(ui::PlaySession&)>& apply) {
    command.when = ui::When::playing;
    command.run = [&, apply] {
      apply(*playController.playSession());
      emit playController.playbackChanged();
    };
    commands.add(std::move(command));
  };
  const auto addToggle = [&](ui::Command command, bool (ui::PlaySession::*isOn)() const,
                             void (ui::PlaySession::*set)(bool)) {
    command.checked = [&, isOn] { return playController.playSession() && (playController.playSession()->*isOn)(); };
    addSessionCommand(std::move(command),
                      [isOn, set](ui::PlaySession& session) { (session.*set)(!(session.*isOn)()); });
  };
  addToggle({"play.pause", QObject::tr("P&ause"), "pause-fill", "P"}, &ui::PlaySession::isPaused,
            &ui::PlaySession::setPaused);
  addSessionCommand({"play.step", QObject::tr("Single S&tep"), "skip-end-fill", ".",
                     QObject::tr("Pauses, and plays 1/120 of a second with the keys that you hold.")},
                    &ui::PlaySession::step);
  addToggle(
      {"play.slow", QObject::tr("Slow &Motion"), "hourglass-split", "T", QObject::tr("Plays at a fifth of the speed.")},
      &ui::PlaySession::isSlow, &ui::PlaySession::setSlow);
  addSessionCommand({"play.restart", QObject::tr("&Restart"), "arrow-repeat", "R",
                     QObject::tr("Puts the player and every body back where they began.")},
                    &ui::PlaySession::restart);
  addToggle(
      {"play.fly", QObject::tr("&Free Flight"), "airplane", "V",
       QObject::tr("Flies through walls, and puts the player down where you stop. While paused, the player stays.")},
      &ui::PlaySession::isFlying, &ui::PlaySession::setFlying);
  addToggle({"play.colliders", QObject::tr("Co&lliders and Contacts"), "bounding-box-circles", "X",
             QObject::tr("Outlines what collides, and marks the contact points.")},
            &ui::PlaySession::showsColliders, &ui::PlaySession::setShowsColliders);
}

}  // namespace limen::app
