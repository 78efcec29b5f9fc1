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
  explicit DragPreview(Document& document) : document_(document) {}

  /// A draft that is slow to compile shows once it is compiled. Of those that come meanwhile, only the last is kept.
  Result<> show(Draft draft);
  /// Waits for the last draft as a task, if it is still being compiled. If the level has changed, `onCommit` is called
  /// just before the undo step is recorded.
  void commit(const QString& name, const std::function<void()>& onCommit = {});
  void cancel();
  /// Cancels it from outside the drag, which is told by interrupted().
  void interrupt();

  bool isActive() const { return original_.has_value(); }
  /// The level without the preview.
  const Level& settledLevel() const;

 signals:
  void interrupted();
  /// Whether a draft is being compiled in the background.
  void lagChanged(bool lags);

 private:
  void compileOrShow(Draft draft);
  void bindAssets();
  void showCompiled();
  void dropJob();

  Document& document_;
  std::optional<Draft> original_;
  std::optional<scene::CompiledLevel> compiledOriginal_;  // kept once going back would be slow
  std::shared_ptr<Job<scene::CompiledLevel>> job_;
  Draft compiling_;
  std::optional<Draft> next_;
};

}  // namespace limen::inline document
