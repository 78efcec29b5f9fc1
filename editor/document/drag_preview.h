// Shows the steps of a drag in a document, and makes the whole drag one undo step.
#pragma once

#include "editor/document/job.h"
#include "editor/edits/selection.h"
#include "editor/engine/scene/compiled_level.h"

namespace limen::inline document {

class Document;

class DragPreview : public QObject {
  Q_OBJECT

 public:
  explicit DragPreview(Document& document);

  /// A draft that is slow to compile is compiled in the background. Of those that arrive meanwhile, the last is kept.
  Result<> show(Draft draft);
  /// Waits for the last draft as a task, if it is still being compiled. If the level has changed, `onCommit` is called
  /// just before the undo step is recorded.
  void commit(const QString& name, const std::function<void()>& onCommit = {});
  void cancel();
  /// Cancels from outside the drag, and emits interrupted() so that the drag ends too.
  void interrupt();

  bool isActive() const { return original_.has_value(); }
  /// The level without the preview.
  const Level& committedLevel() const;

 signals:
  void interrupted();
  /// A background compile started or ended.
  void compilingChanged(bool isCompiling);

 private:
  void compileOrShow(Draft draft);
  void showCompiled();
  void dropJob();

  Document& document_;
  std::optional<Draft> original_;
  std::optional<scene::CompiledLevel> compiledOriginal_;  // kept if recompiling the original would be slow
  std::shared_ptr<Job<scene::CompiledLevel>> job_;
  Draft compiling_;
  bool isCommitting_ = false;  // the drag has ended, and only the task's Cancel takes it back
  std::optional<Draft> next_;
};

}  // namespace limen::inline document
