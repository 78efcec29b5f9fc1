#include "editor/document/drag_preview.h"

#include "editor/document/document.h"
#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/brushes/trim_edits.h"
#include "editor/edits/prefabs/instance_sync.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/door_attachment.h"

namespace limen::inline document {

DragPreview::DragPreview(Document& document) : document_(document) {
  connect(&document.assets(), &AssetLibrary::assetLoaded, this, [this] {
    if (original_) original_->level = document_.bindAssets(original_->level);
  });
}

const Level& DragPreview::committedLevel() const { return original_ ? original_->level : document_.level(); }

Result<> DragPreview::show(Draft draft) {
  if (document_.tasks().isRunning()) return {};
  LevelDiff sinceStart;
  for (const auto stage : {updateDoors, updateTrims, updateSurfaces})
    stage(sinceStart.update(committedLevel(), draft.level), draft.level);
  sinceStart.update(committedLevel(), draft.level);
  if (Result<> updated = updateInstances(sinceStart, draft, document_.editScope()); !updated) return updated;
  if (Result<> valid = checkChanges(document_.diffTo(draft.level)); !valid) return valid;
  if (!original_) original_ = document_.draft();
  next_.reset();
  if (!job_) {
    compileOrShow(std::move(draft));
  } else if (draft.selection != compiling_.selection || !changesBetween(compiling_.level, draft.level).empty()) {
    next_ = std::move(draft);
  }
  return {};
}

void DragPreview::compileOrShow(Draft draft) {
  if (!document_.isSlowToCompile(draft.level)) return document_.setCurrent(std::move(draft));
  job_ = document_.startCompiling(draft.level);
  compiling_ = std::move(draft);
  const auto onFinished = [this, job = std::weak_ptr(job_)] {
    if (job_ && job_ == job.lock()) showCompiled();
  };
  // Queued, since showing the result destroys the job.
  connect(job_.get(), &JobBase::finished, this, onFinished, Qt::QueuedConnection);
  emit compilingChanged(true);
}

void DragPreview::showCompiled() {
  scene::CompiledLevel compiled = job_->take();
  dropJob();
  if (!compiledOriginal_) compiledOriginal_ = document_.copyCompiled();
  document_.setCurrent(std::move(compiling_), std::move(compiled));
  if (next_) compileOrShow(*std::exchange(next_, std::nullopt));
}

void DragPreview::dropJob() {
  if (std::exchange(job_, nullptr)) emit compilingChanged(false);
}

void DragPreview::commit(const QString& name, const std::function<void()>& onCommit) {
  if (document_.tasks().isRunning()) return document_.tasks().whenIdle(*this, [=, this] { commit(name, onCommit); });
  if (next_) {
    dropJob();
    compileOrShow(*std::exchange(next_, std::nullopt));
  }
  if (job_) {
    isCommitting_ = true;
    const auto cancelled = [this] {
      isCommitting_ = false;
      cancel();
    };
    return document_.tasks().await(document_.history().taskFor(name, 0, cancelled), job_, [=, this] {
      isCommitting_ = false;
      if (job_) showCompiled();
      commit(name, onCommit);
    });
  }
  compiledOriginal_.reset();
  const std::optional<Draft> before = std::exchange(original_, std::nullopt);
  if (!before || changesBetween(before->level, document_.level()).empty()) return;
  if (onCommit) onCommit();
  document_.history().record(name, *before);
}

void DragPreview::cancel() {
  if (!original_ || isCommitting_) return;
  dropJob();
  next_.reset();
  document_.setCurrent(*std::exchange(original_, std::nullopt), std::exchange(compiledOriginal_, std::nullopt));
}

void DragPreview::interrupt() {
  if (!original_ || isCommitting_) return;
  cancel();
  emit interrupted();
}

}  // namespace limen::inline document
