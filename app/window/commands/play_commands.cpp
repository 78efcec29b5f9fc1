// Commands that start, stop and control a play-test.
#include "app/window/menus.h"
#include "editor/ui/state/play_session.h"

namespace limen::app {

void addPlayCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                     ui::PlayController& playController) {
  const auto play = [&](bool fromCamera) {
    document.whenAssetsLoaded([&, fromCamera] { playController.playFrom(fromCamera ? &viewState.camera() : nullptr); });
  };
  commands.add({.id = "play.spawn",
                .text = tr("&Play"),
                .icon = "play-fill",
                .shortcut = "F5",
                .help = tr("Plays the level from its spawn. Nothing that happens changes the level."),
                .run = [play] { play(false); },
                .when = ui::When::always});
  commands.add({.id = "play.camera",
                .text = tr("Play from the &Camera"),
                .icon = "camera-video",
                .shortcut = "Shift+F5",
                .run = [play] { play(true); },
                .when = ui::When::always});
  commands.add({.id = "play.stop",
                .text = tr("&Stop"),
                .icon = "stop-fill",
                .shortcut = "Esc",
                .run = [&] { playController.stopPlaying(); },
                .when = ui::When::playing});

  using ui::PlaySession;
  const auto addSessionCommand = [&](ui::Command command, const std::function<void(PlaySession&)>& apply) {
    command.when = ui::When::playing;
    command.run = [&, apply] {
      apply(*playController.playSession());
      emit playController.playbackChanged();
    };
    commands.add(std::move(command));
  };
  const auto addToggle = [&](ui::Command command, bool (PlaySession::*isOn)() const, void (PlaySession::*set)(bool)) {
    command.checked = [&, isOn] { return playController.playSession() && (playController.playSession()->*isOn)(); };
    addSessionCommand(std::move(command), [isOn, set](PlaySession& session) { (session.*set)(!(session.*isOn)()); });
  };
  addToggle({"play.pause", tr("P&ause"), "pause-fill", "P"}, &PlaySession::isPaused, &PlaySession::setPaused);
  addSessionCommand({"play.step", tr("Single S&tep"), "skip-end-fill", ".",
                     tr("Pauses, and plays 1/120 of a second with the keys that you hold.")},
                    &PlaySession::step);
  addToggle({"play.slow", tr("Slow &Motion"), "hourglass-split", "T", tr("Plays at a fifth of the speed.")},
            &PlaySession::isSlow, &PlaySession::setSlow);
  addSessionCommand({"play.restart", tr("&Restart"), "arrow-repeat", "R",
                     tr("Puts the player and every body back where they began.")},
                    &PlaySession::restart);
  addToggle({"play.fly", tr("&Free Flight"), "airplane", "V",
             tr("Flies through walls, and puts the player down where you stop. While paused, the player stays.")},
            &PlaySession::isFlying, &PlaySession::setFlying);
  addToggle({"play.colliders", tr("Co&lliders and Contacts"), "bounding-box-circles", "X",
             tr("Outlines what collides, and marks the contact points.")},
            &PlaySession::showsColliders, &PlaySession::setShowsColliders);
}

}  // namespace limen::app
