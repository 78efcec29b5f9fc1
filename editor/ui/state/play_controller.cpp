#include "editor/ui/state/play_controller.h"

namespace limen::ui {

PlayController::PlayController(Document& document, StatusMessages& status) : document_(document), status_(status) {
  connect(&document, &Document::aboutToChange, this, &PlayController::stopPlaying);
}

void PlayController::playFrom(const tools::EditorCamera* camera) {
  stopPlaying();
  document_.preview().cancel();
  document_.assets().waitForLoads();
  PlayOptions options;
  if (camera && !document_.level().spaces.empty()) options.recording.start = playStartAt(document_.geometry(), *camera);
  play(std::move(options));
}

void PlayController::play(PlayOptions options) {
  stopPlaying();
  document_.preview().cancel();
  if (document_.level().spaces.empty()) {
    status_.post(tr("There is no space to play in."));
    return;
  }
  // Load every asset first so that no floor is missing, and defer reloads, which would stop play.
  document_.assets().waitForLoads();
  document_.assets().setReloadPaused(true);
  playSession_ = std::make_unique<PlaySession>(document_.geometry(), document_.scene(), std::move(options));
  emit playChanged();
}

void PlayController::stopPlaying() {
  if (!playSession_) return;
  std::vector<gameplay::Recording> recordings = playSession_->takeRecordings();
  playSession_.reset();
  document_.assets().setReloadPaused(false);
  emit playChanged();
  for (gameplay::Recording& recording : recordings)
    emit recorded(std::make_shared<const gameplay::Recording>(std::move(recording)));
}

}  // namespace limen::ui
