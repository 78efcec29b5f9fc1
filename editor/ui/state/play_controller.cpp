#include "editor/ui/state/play_controller.h"

namespace limen::ui {

PlayController::PlayController(Document& document, StatusMessages& status) : document_(document), status_(status) {
  connect(&document, &Document::aboutToChange, this, &PlayController::stopPlaying);
}

void PlayController::playFrom(const tools::EditorCamera* camera) {
  stopPlaying();
  document_.preview().cancel();
  document_.assets().finish();
  PlayOptions prelude;
  if (camera && !document_.level().spaces.empty()) prelude.recording.start = startAt(document_.geometry(), *camera);
  play(std::move(prelude));
}

void PlayController::play(PlayOptions prelude) {
  stopPlaying();
  document_.preview().cancel();
  if (document_.level().spaces.empty()) {
    emit status_.noticed(tr("There is no space to play in."));
    return;
  }
  // Play starts with every floor in place, and is not cut short by a file that changes.
  document_.assets().finish();
  document_.assets().setHeld(true);
  playSession_ = std::make_unique<PlaySession>(document_.geometry(), document_.scene(), std::move(prelude));
  emit playChanged();
}

void PlayController::stopPlaying() {
  if (!playSession_) return;
  std::vector<gameplay::Recording> recordings = playSession_->takeRecordings();
  playSession_.reset();
  document_.assets().setHeld(false);
  emit playChanged();
  for (gameplay::Recording& recording : recordings)
    emit recorded(std::make_shared<const gameplay::Recording>(std::move(recording)));
}

}  // namespace limen::ui
