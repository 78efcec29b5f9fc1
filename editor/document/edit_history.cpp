#include "editor/document/edit_history.h"

#include <QScopedValueRollback>

#include "editor/document/document.h"
#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/brushes/trim_edits.h"
#include "editor/edits/prefabs/instance_sync.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/door_attachment.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/io/yaml/linked_files.h"

namespace limen::inline document {
namespace {

/// Estimated time to update the docks for one changed entry, on a slow machine.
constexpr std::chrono::microseconds kDockUpdateTime(15);
/// How many undo steps restoreEarlierPoses() searches.
constexpr int kRecentSteps = 4;

}  // namespace

/// Holds snapshots of the level before and after. They share all unchanged entries.
class EditHistory::Step : public QUndoCommand {
 public:
  Step(EditHistory& history, const QString& name, Draft before, Draft after, QString mergeKey)
      : QUndoCommand(name),
        history_(history),
        before_(std::move(before)),
        after_(std::move(after)),
        mergeKey_(std::move(mergeKey)) {}

  void undo() override { show(false); }
  void redo() override { show(true); }
  int id() const override { return mergeKey_.isEmpty() ? -1 : 1; }
  const QString& mergeKey() const { return mergeKey_; }
  const Level& levelBefore() const { return before_.level; }

  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = *static_cast<const Step*>(other);
    if (next.mergeKey_ != mergeKey_ || next.pathOrigin_ != pathOrigin_) return false;
    after_ = next.after_;
    setObsolete(changesBetween(before_.level, after_.level).empty());
    return true;
  }

  Draft draftFor(bool forward) const {
    const Draft& draft = forward ? after_ : before_;
    const DocumentFile& file = history_.document_.file();
    const Level level = withCopiedArt(withRebasedPaths(draft.level, pathOrigin_, file.pathOrigin()), file.pathOrigin(),
                                      file.copiedArt());
    return {io::withPrefabSourcesOf(history_.document_.level(), level), draft.selection};
  }

 private:
  void show(bool forward) {
    history_.document_.preview().interrupt();
    history_.document_.setCurrent(draftFor(forward), std::exchange(history_.compiled_, std::nullopt));
  }

  EditHistory& history_;
  Draft before_;
  Draft after_;
  QString mergeKey_;
  std::filesystem::path pathOrigin_ = history_.document_.file().pathOrigin();
};

Result<EditHistory::Edited> EditHistory::runEdit(Draft draft, const Edit& edit, EditScope scope,
                                                 const std::vector<Level>& recentLevels) {
  const Level before = draft.level;
  if (const Result<> edited = edit(draft); !edited) return tl::unexpected(edited.error());
  LevelDiff diff(before, draft.level);
  restoreEarlierPoses(draft.level, diff.changes(), recentLevels);
  for (const auto stage : {updateDoors, updateTrims, updateSurfaces, updatePortalMounts})
    stage(diff.update(before, draft.level), draft.level);
  return updateInstances(diff.update(before, draft.level), draft, scope)
      .and_then([&] { return checkChanges(diff.update(before, draft.level)); })
      .map([&] { return Edited{std::move(draft), std::move(diff)}; });
}

bool EditHistory::isLocked() const { return isShowingStep_ || document_.tasks().isRunning(); }

Result<> EditHistory::refuseWhileLocked() {
  if (!isShowingStep_) emit document_.editAborted(tr("That change was not made, since another is under way."));
  return fail("another change is under way");
}

std::vector<Level> EditHistory::recentLevels() const {
  std::vector<Level> levels;
  for (int number = std::max(index() - kRecentSteps, 0); number < index(); ++number)
    levels.push_back(static_cast<const Step*>(command(number))->levelBefore());
  levels.push_back(document_.level());
  return levels;
}

Task EditHistory::taskFor(const QString& name, std::size_t changedEntries, const Callback& onCancel) {
  const auto cancelled = [this, onCancel] {
    if (onCancel) onCancel();
    emit document_.editAborted(tr("Cancelled. The level is as it was."));
  };
  return {name, cancelled, kDockUpdateTime * changedEntries};
}

Result<> EditHistory::apply(const QString& name, const Edit& edit) {
  if (isLocked()) return refuseWhileLocked();
  document_.preview().interrupt();
  return accept(name, runEdit(document_.draft(), edit, document_.editScope(), recentLevels()));
}

Result<> EditHistory::applyInBackground(const QString& name, Edit edit, const Callback& onApplied,
                                        const QString& mergeKey) {
  if (isLocked()) return refuseWhileLocked();
  document_.preview().interrupt();
  // A typed pose keeps the numbers that were typed.
  const std::vector<Level> recent = mergeKey.isEmpty() ? recentLevels() : std::vector<Level>();
  const QString key = mergeKey.isEmpty() ? mergeKey : QString::number(mergeNumber_) + mergeKey;
  const auto result = std::make_shared<Result<>>();
  document_.tasks().run(
      taskFor(name, document_.selection().size(), [this, key] { revertMerged(key); }),
      [draft = document_.draft(), edit = std::move(edit), scope = document_.editScope(), recent](const JobContext&) {
        return runEdit(draft, edit, scope, recent);
      },
      [=, this](Result<Edited> edited) { *result = accept(name, std::move(edited), onApplied, key); });
  return *result;
}

Result<> EditHistory::applyIfQuick(const QString& name, const Edit& edit, const QString& mergeKey) {
  if (isLocked()) return {};
  const Selection& selection = document_.selection();
  if (selection.size() + withContents(document_.level(), ofKind(selection, Kind::group)).size() <=
      scene::kSlowEntryCount) {
    document_.preview().interrupt();
    Result<Edited> edited = runEdit(document_.draft(), edit, document_.editScope());
    if (!edited) return tl::unexpected(edited.error());
    document_.keepDiff(edited->diff);
    if (!document_.isSlowToCompile(edited->draft.level))
      return accept(name, std::move(edited), {}, QString::number(mergeNumber_) + mergeKey);
  }
  emit document_.editAborted(tr("This change takes a while, so it waits for Enter."));
  return {};
}

Result<> EditHistory::accept(const QString& name, Result<Edited> edited, const Callback& onApplied,
                             const QString& mergeKey) {
  if (!edited) {
    revertMerged(mergeKey);
    emit document_.editAborted(QString::fromStdString(describe(edited.error())));
    return tl::unexpected(edited.error());
  }
  document_.keepDiff(std::move(edited->diff));
  Draft& after = edited->draft;
  // An edit may only have cleared a loaded asset, which is no change once it is bound again.
  after.level = document_.bindAssets(after.level, document_.diffTo(after.level).changes());
  const bool changesLevel = !document_.diffTo(after.level).changes().empty();
  const auto commit = [=, this] {
    changesLevel ? pushStep(name, document_.draft(), after, mergeKey) : document_.select(after.selection);
    if (onApplied) onApplied();
  };
  whenCompiled(name, after.level, commit, [this, mergeKey] { revertMerged(mergeKey); });
  return {};
}

void EditHistory::whenCompiled(const QString& name, const Level& level, const Callback& onCompiled,
                               const Callback& onCancel) {
  if (!document_.isSlowToCompile(level)) return onCompiled();
  const auto job = document_.startCompiling(level);
  Task task = taskFor(name, document_.diffTo(level).changes().size(), onCancel);
  document_.tasks().await(std::move(task), job, [this, job, onCompiled] {
    compiled_ = job->take();
    onCompiled();
  });
}

void EditHistory::pushStep(const QString& name, Draft before, Draft after, const QString& mergeKey) {
  const QScopedValueRollback showing(isShowingStep_, true);
  push(new Step(*this, name, std::move(before), std::move(after), mergeKey));
}

void EditHistory::revertMerged(const QString& mergeKey) {
  const auto* last = static_cast<const Step*>(command(index() - 1));
  if (last && !mergeKey.isEmpty() && last->mergeKey() == mergeKey)
    pushStep({}, document_.draft(), last->draftFor(false), mergeKey);
}

void EditHistory::record(const QString& name, const Draft& before) {
  std::vector<Level> recent = recentLevels();
  recent.back() = before.level;
  Draft after = document_.draft();
  LevelDiff diff(before.level, after.level);
  restoreEarlierPoses(after.level, diff.changes(), recent);
  updatePortalMounts(diff.update(before.level, after.level), after.level);
  if (!updateInstances(document_.level(), after, document_.editScope())) after = document_.draft();
  pushStep(name, before, std::move(after));
}

void EditHistory::restore(const QString& name, const Level& level, const Callback& onApplied,
                          const Callback& onCancel) {
  document_.preview().interrupt();
  const auto commit = [=, this] {
    pushStep(name, document_.draft(), {level, document_.selection()});
    onApplied();
  };
  whenCompiled(name, level, commit, onCancel);
}

void EditHistory::step(bool forward) {
  const auto* next = static_cast<const Step*>(command(index() - (forward ? 0 : 1)));
  if (!next || isLocked()) return;
  document_.preview().interrupt();
  const QString name = (forward ? tr("Redo %1") : tr("Undo %1")).arg(next->text());
  whenCompiled(name, next->draftFor(forward).level, [this, forward] {
    const QScopedValueRollback showing(isShowingStep_, true);
    forward ? redo() : undo();
  });
}

}  // namespace limen::inline document
