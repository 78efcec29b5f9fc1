#include "app/window/bake_controller.h"

#include <QFileInfo>
#include <QProgressBar>
#include <QToolButton>

#include "editor/bake/bake_file.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::app {
namespace {

constexpr int kPreviewPollMilliseconds = 200;

/// A job may be dropped from inside one of its own signals.
template <class Value>
void drop(std::unique_ptr<Job<Value>>& job) {
  if (!job) return;
  job->requestStop();
  job->disconnect();
  job.release()->deleteLater();
}

}  // namespace

BakeController::BakeController(Document& document, ui::ViewState& viewState, ui::PlayController& playController,
                               ui::StatusMessages& status, ui::CommandRegistry& commands)
    : document_(document),
      viewState_(viewState),
      playController_(playController),
      status_(status),
      commands_(commands),
      progress_(new QProgressBar),
      button_(new QToolButton) {
  progress_->setFormat(tr("Baking light: %p%"));
  // Taller widgets would grow the status bar and resize the viewports.
  progress_->setFixedSize(12 * fontMetrics().height(), fontMetrics().height() + 2);
  button_->setFixedHeight(progress_->height());
  button_->setFocusPolicy(Qt::NoFocus);
  ui::makeLayout<QHBoxLayout>(this, {progress_, button_}, {.margins = QMargins()});
  addCommands();
  connect(button_, &QToolButton::clicked, this,
          [this] { commands_[isBaking() ? "light.cancel" : "light.bake"]->trigger(); });
  connect(&document, &Document::changed, this, &BakeController::updateScene);
  connect(&document, &Document::replaced, this, &BakeController::onReplaced);
  connect(&playController, &ui::PlayController::playChanged, this, &BakeController::updateScene);
  connect(&document.file(), &DocumentFile::saved, this, &BakeController::onSaved);
  connect(&watcher_, &FileWatcher::changed, this, [this] {
    if (QFileInfo(file_).lastModified() != fileTime_) loadFile();
  });
  updateWidgets();
}

void BakeController::addCommands() {
  const auto isIdle = [this] { return !isBaking(); };
  commands_.add(
      {.id = "light.bake",
       .text = tr("&Bake"),
       .icon = "brightness-high",
       .shortcut = "Ctrl+F7",
       .help = tr("Works out bounced light, sky light and glowing materials, wherever the level has changed."),
       .run = [this] { start(true); },
       .enabled = isIdle});
  commands_.add({.id = "light.bakeAll",
                 .text = tr("Bake &All"),
                 .help = tr("Bakes the whole level again."),
                 .run = [this] { start(false); },
                 .enabled = isIdle});
  commands_.add({.id = "light.cancel",
                 .text = tr("&Cancel the Bake"),
                 .run =
                     [this] {
                       stop();
                       status_.post(tr("The bake was cancelled."));
                     },
                 .enabled = [this] { return isBaking(); },
                 .when = ui::When::always});
  commands_.add({.id = "light.showBake",
                 .text = tr("S&how Baked Light"),
                 .help = tr("Turn it off to build in even light."),
                 .run =
                     [this] {
                       showsBake_ = !showsBake_;
                       updateScene();
                     },
                 .checked = [this] { return showsBake_; }});
  commands_.add({.id = "light.clear",
                 .text = tr("&Delete the Bake"),
                 .help = tr("Deletes its file, so that the level has live light only."),
                 .run = [this] { clear(); },
                 .enabled = [this] { return bake_ && !isBaking(); }});
  commands_.add({.id = "light.settings",
                 .text = tr("Bake S&ettings"),
                 .help = tr("Shows the level's properties, with the texel size and the quality."),
                 .run = [this] { document_.select({Ref()}); }});
}

void BakeController::start(bool keepsUnchanged) {
  const auto slot = std::make_shared<PreviewSlot>();
  // The job loads the assets itself, so it need not wait for the editor to finish loading them.
  const auto work = [slot, level = document_.preview().committedLevel(), origin = document_.file().pathOrigin(),
                     previous = keepsUnchanged ? bake_ : nullptr](const JobContext& context) {
    const auto onProgress = [&](double fraction) { context.reportProgress(static_cast<int>(fraction * 100)); };
    const auto onPreview = [&](scene::SharedBake preview) {
      const std::scoped_lock lock(slot->mutex);
      slot->bake = std::move(preview);
    };
    return bake::bakeLevel(io::withAssetsLoaded(level, origin), {previous, context.stop, onProgress, onPreview})
        .map([](const bake::BakeResult& result) { return FinishedBake{result, bake::encodeBake(*result.bake)}; });
  };
  baking_ = std::make_unique<Job<Result<FinishedBake>>>(work);
  connect(baking_.get(), &JobBase::progressValueChanged, progress_, &QProgressBar::setValue);
  connect(baking_.get(), &JobBase::finished, this, &BakeController::finish);
  auto* poll = new QTimer(baking_.get());
  connect(poll, &QTimer::timeout, this, [this, slot, job = baking_.get()] {
    if (job == baking_.get()) takePreview(*slot);
  });
  poll->start(kPreviewPollMilliseconds);
  progress_->setValue(0);
  showsBake_ = true;
  updateScene();
  commands_.refresh();
}

void BakeController::takePreview(PreviewSlot& slot) {
  std::unique_lock lock(slot.mutex);
  if (!slot.bake) return;
  preview_ = std::exchange(slot.bake, nullptr);
  lock.unlock();
  updateScene();
}

void BakeController::finish() {
  Result<FinishedBake> finished = baking_->take();
  if (finished) {
    bake_ = finished->result.bake;
    unsavedBytes_ = std::move(finished->bytes);
    fileError_.clear();
  }
  stop();
  if (!finished)
    return emit status_.warningPosted(
        tr("The level was not baked: %1.").arg(QString::fromStdString(finished.error().cause)));
  status_.post(QString::fromStdString(describe(finished->result)));
  // The file beside a level is for that level as it is saved.
  if (!document_.file().isModified() && !isStale_) saveFile();
}

void BakeController::stop() {
  drop(baking_);
  preview_ = nullptr;
  updateScene();
  commands_.refresh();
}

void BakeController::clear() {
  if (QFile file(file_); file.exists() && !file.remove())
    return emit status_.warningPosted(tr("%1 cannot be deleted: %2").arg(file_, file.errorString()));
  bake_ = nullptr;
  unsavedBytes_.clear();
  fileError_.clear();
  stop();
}

void BakeController::onReplaced() {
  bake_ = nullptr;
  unsavedBytes_.clear();
  fileError_.clear();
  drop(loading_);
  stop();
  watchFile();
  if (QFileInfo::exists(file_)) loadFile();
}

void BakeController::watchFile() {
  const QString& level = document_.file().path();
  const QString file = level.isEmpty() ? level : QString::fromStdString(bake::bakeFileOf(level.toStdString()).string());
  if (std::exchange(file_, file) == file) return;
  fileTime_ = QFileInfo(file_).lastModified();
  watcher_.watch(file_);
}

void BakeController::loadFile() {
  fileTime_ = QFileInfo(file_).lastModified();
  drop(loading_);
  loading_ = std::make_unique<Job<Result<scene::SharedBake>>>(
      [level = document_.file().pathOrigin()](const JobContext& /*context*/) { return bake::loadBake(level); });
  connect(loading_.get(), &JobBase::finished, this, [this] {
    const Result<scene::SharedBake> loaded = loading_->take();
    drop(loading_);
    fileError_ = loaded ? QString() : QString::fromStdString(describe(loaded.error()));
    if (!loaded) status_.post(fileError_);
    bake_ = loaded.value_or(bake_);
    if (loaded) unsavedBytes_.clear();
    updateScene();
    commands_.refresh();
  });
}

void BakeController::onSaved() {
  const QString before = file_;
  watchFile();
  if (file_ != before && !bake_) return QFileInfo::exists(file_) ? loadFile() : void();
  if (file_ != before && unsavedBytes_.empty()) unsavedBytes_ = bake::encodeBake(*bake_);
  saveFile();
}

void BakeController::saveFile() {
  if (file_.isEmpty() || unsavedBytes_.empty()) return;
  drop(loading_);
  if (const Result<> saved = io::writeFile(file_.toStdString(), unsavedBytes_); !saved)
    return emit status_.warningPosted(QString::fromStdString(describe(saved.error())));
  unsavedBytes_.clear();
  fileTime_ = QFileInfo(file_).lastModified();
}

void BakeController::updateScene() {
  const scene::SharedBake source = preview_ ? preview_ : bake_;
  if (!source) {
    inputs_.reset();
    shownSource_ = shown_ = nullptr;
  } else {
    inputs_ ? inputs_->update(document_.geometry()) : void(inputs_.emplace(document_.geometry()));
    bake::StaleParts stale = bake::stalePartsOf(*source, *inputs_);
    if (source != shownSource_ || stale != shownStale_ || shown_->portals != inputs_->openPortals() ||
        shown_->changeableObjects != inputs_->changeableObjects())
      shown_ = bake::withoutStaleParts(*source, stale, *inputs_);
    shownSource_ = source;
    shownStale_ = std::move(stale);
  }
  isStale_ = source && !bake::isUpToDate(*source, *inputs_);
  const scene::SharedBake wanted = showsBake_ ? shown_ : nullptr;
  // Play borrows the scene, and this is called again when it stops.
  if (wanted != document_.scene().bake() && !playController_.playSession()) {
    document_.scene().setBake(document_.geometry(), wanted);
    emit viewState_.redrawRequested();
  }
  updateWidgets();
}

void BakeController::updateWidgets() {
  progress_->setVisible(isBaking());
  button_->setText(isBaking()
                       ? tr("Cancel the Bake")
                       : (fileError_.isEmpty() ? tr("Baked light is out of date") : tr("Baked light cannot be read")));
  button_->setToolTip(
      isBaking() ? QString() : tr("The level has live light only, wherever it has changed. Click to bake it again."));
  setVisible(isBaking() || isStale_ || !fileError_.isEmpty());
}

}  // namespace limen::app
