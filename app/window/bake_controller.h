// The Light menu's commands. Bakes in the background, keeps the bake's file, and shows what is not stale of it.
#pragma once

#include <QDateTime>
#include <QWidget>
#include <mutex>

#include "editor/bake/baker.h"
#include "editor/bake/staleness.h"
#include "editor/document/file_watcher.h"
#include "editor/document/job.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/status_messages.h"

class QProgressBar;
class QToolButton;

namespace limen::app {

class BakeController : public QWidget {
  Q_OBJECT

 public:
  /// It is a widget for the status bar: the progress of a bake, or a button that says that the bake is stale.
  BakeController(Document& document, ui::ViewState& viewState, ui::PlayController& playController,
                 ui::StatusMessages& status, ui::CommandRegistry& commands);

  /// The last finished bake, with its stale parts; null if there is none.
  const scene::SharedBake& bake() const { return bake_; }
  bool isBaking() const { return baking_ != nullptr; }

 private:
  /// The worker's latest preview.
  struct PreviewSlot {
    std::mutex mutex;
    scene::SharedBake bake;
  };

  struct FinishedBake {
    bake::BakeResult result;
    std::string bytes;  // of its file
  };

  void addCommands();
  void start(bool keepsUnchanged);
  void takePreview(PreviewSlot& slot);
  void finish();
  void stop();
  void clear();
  void onReplaced();
  void loadFile();
  void onSaved();
  void saveFile();
  void watchFile();
  /// Gives the scene the parts of the bake, or of its preview, that fit the level.
  void updateScene();
  void updateWidgets();

  Document& document_;
  ui::ViewState& viewState_;
  ui::PlayController& playController_;
  ui::StatusMessages& status_;
  ui::CommandRegistry& commands_;
  QProgressBar* progress_;
  QToolButton* button_;

  scene::SharedBake bake_;
  scene::SharedBake preview_;
  bool showsBake_ = true;
  std::optional<bake::BakeInputs> inputs_;  // only while there is a bake
  bool isStale_ = false;
  scene::SharedBake shownSource_;  // `shown_` is this without `shownStale_`
  bake::StaleParts shownStale_;
  scene::SharedBake shown_;

  std::unique_ptr<Job<Result<FinishedBake>>> baking_;
  std::unique_ptr<Job<Result<scene::SharedBake>>> loading_;
  FileWatcher watcher_;
  QString file_;
  QString fileError_;
  std::string unsavedBytes_;  // of a bake that waits for the level to be saved
  QDateTime fileTime_;        // when it was last read or written here
};

}  // namespace limen::app
