// Applies edits to a document as undo steps.
#pragma once

#include <QUndoStack>

#include "editor/document/task_runner.h"
#include "editor/edits/prefabs/member_edits.h"
#include "editor/edits/selection.h"
#include "editor/engine/scene/compiled_level.h"

namespace limen::inline document {

class Document;

/// A step that is slow to compile becomes a task, and the level is unchanged until the task ends. So a returned success
/// means only that the edit has not failed yet. A failure or Cancel changes nothing and emits Document::editAborted().
class EditHistory : public QUndoStack {
 public:
  using Callback = std::function<void()>;

  explicit EditHistory(Document& document) : document_(document) {}
  ~EditHistory() override { disconnect(); }

  /// Records one undo step, or none if the level is unchanged. Fails while a task is running.
  Result<> apply(const QString& name, const Edit& edit);
  /// Like apply(), for an edit that may be slow. It runs on another thread, so it must own all that it uses. Steps with
  /// the same non-empty `mergeKey` merge until endMerge(); if the last fails, all are undone.
  Result<> applyInBackground(const QString& name, Edit edit, const Callback& onApplied = {},
                             const QString& mergeKey = {});
  /// For a value that is still being typed. A failure is not signalled, and a slow change is skipped.
  Result<> applyIfQuick(const QString& name, const Edit& edit, const QString& mergeKey);
  void endMerge() { ++mergeNumber_; }

  /// Records a change that the document shows already.
  void record(const QString& name, const Draft& before);
  /// Replaces the whole level as one undo step, even if only the order of its entries differs.
  void restore(const QString& name, const Level& level, const Callback& onApplied, const Callback& onCancel = {});
  /// Unlike undo() and redo(), these compile a slow step as a task.
  void undoStep() { step(false); }
  void redoStep() { step(true); }
  /// A task whose Cancel calls `onCancel`, and reports that the level is unchanged.
  Task taskFor(const QString& name, std::size_t changedEntries, const Callback& onCancel = {});

 private:
  class Step;
  /// The result of an edit, and of the updates that follow every edit.
  struct Edited {
    Draft draft;
    LevelDiff diff;
  };

  static Result<Edited> runEdit(Draft draft, const Edit& edit, EditScope scope,
                                const std::vector<Level>& recentLevels = {});
  bool isLocked() const;
  Result<> refuseWhileLocked();
  std::vector<Level> recentLevels() const;
  Result<> accept(const QString& name, Result<Edited> edited, const Callback& onApplied = {},
                  const QString& mergeKey = {});
  void whenCompiled(const QString& name, const Level& level, const Callback& onCompiled, const Callback& onCancel = {});
  void pushStep(const QString& name, Draft before, Draft after, const QString& mergeKey = {});
  void revertMerged(const QString& mergeKey);
  void step(bool forward);

  Document& document_;
  std::optional<scene::CompiledLevel> compiled_;  // for the step that is shown next
  int mergeNumber_ = 0;
  bool isShowingStep_ = false;  // locks the history, so a field that loses focus cannot push its text mid-step
};

}  // namespace limen::inline document
