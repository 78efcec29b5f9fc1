// Starts and stops the window's play-test.
#pragma once

#include "editor/document/document.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/state/status_messages.h"

namespace limen::ui {

class PlayController : public QObject {
  Q_OBJECT

 public:
  PlayController(Document& document, StatusMessages& status);

  /// Null while editing.
  PlaySession* playSession() const { return playSession_.get(); }
  /// Starts at the spawn if `camera` is null.
  void playFrom(const tools::EditorCamera* camera);
  void play(PlayOptions options);
  void stopPlaying();

 signals:
  void playChanged();
  /// The running play-test was paused, stepped, restarted or similar.
  void playbackChanged();
  /// Emitted after play stops, once for each start or restart.
  void recorded(const std::shared_ptr<const gameplay::Recording>& recording);

 private:
  Document& document_;
  StatusMessages& status_;
  std::unique_ptr<PlaySession> playSession_;
};

}  // namespace limen::ui
