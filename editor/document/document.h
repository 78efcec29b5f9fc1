// The open level: its selection, its undo history and its file.
#pragma once

#include <QObject>
#include <QUndoStack>

#include "editor/edits/selection.h"
#include "editor/geometry/geometry.h"
#include "editor/level/level_file.h"

namespace limen {

class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(QObject* parent = nullptr);
  ~Document() override;

  const Level& level() const { return geometry_.level(); }
  const Geometry& geometry() const { return geometry_; }
  const Selection& selection() const { return selection_; }
  Draft draft() const { return {level(), selection_}; }
  void select(Selection selection);

  /// One undo step, or none if the level stays as it was. A failure changes nothing and is signalled too.
  /// Steps with the same non-empty `run` merge until endRun().
  Result<> apply(const QString& name, const Edit& edit, const QString& run = {});
  void endRun() { ++runNumber_; }

  /// Shows a drag's draft without recording it. commit() then makes the whole drag one step; cancel() takes it back.
  Result<> preview(Draft draft);
  void commit(const QString& name);
  void cancel();
  bool isPreviewing() const { return settled_.has_value(); }

  QUndoStack& history() { return history_; }
  bool isModified() const { return !history_.isClean(); }

  /// Empty for a level that has no file yet.
  const QString& path() const { return path_; }
  /// The level file that its relative paths start from; one in the working folder while it has none.
  std::filesystem::path pathOrigin() const;
  /// The file's name, the level's, or "Untitled".
  QString title() const;

  /// Forgets the history.
  void replace(const Level& level, const QString& path = {});
  /// Returns the warnings. After a failure the open level is as it was.
  tl::expected<Failures, Failures> open(const QString& path);
  Result<> save(const QString& path);

 signals:
  void changed(const limen::Changes& changes);
  void selectionChanged();
  /// Another level was opened. It follows changed().
  void replaced();
  /// The path changed, or whether there is something to save.
  void fileStateChanged();
  void refused(const QString& cause);
  /// Something else changed the level during a preview, which is gone.
  void interrupted();

 private:
  class Step;
  void show(Draft draft);
  void dropPreview();

  Geometry geometry_;
  Selection selection_;
  std::optional<Draft> settled_;  // what a preview stands in for
  QString path_;
  int runNumber_ = 0;
  QUndoStack history_;
};

}  // namespace limen
