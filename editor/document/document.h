// The open level: its selection, its undo history and its file.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <map>

#include "editor/document/asset_library.h"
#include "editor/edits/selection.h"
#include "editor/geometry/geometry.h"
#include "editor/level/asset_paths.h"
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
  /// The same, from outside the drag, which is told by interrupted().
  void dropPreview();
  bool isPreviewing() const { return settled_.has_value(); }
  /// The level without a preview.
  const Level& settledLevel() const { return settled_ ? settled_->level : level(); }

  /// Shows portals leading elsewhere, or with an empty id nowhere, as rules can make them. It is no edit.
  void previewLinks(std::map<Id, Id> links);
  const std::map<Id, Id>& previewedLinks() const { return previewedLinks_; }

  /// What it has loaded rides in level(), and changed() tells when more does.
  AssetLibrary& assets() { return assets_; }
  /// Where the level's paths start from.
  std::filesystem::path assetFolder() const;

  QUndoStack& history() { return history_; }
  bool isModified() const { return !history_.isClean() || isFileMissing_; }

  /// Empty for a level that has no file yet.
  const QString& path() const { return path_; }
  /// The level file that its relative paths start from; one in the working folder while it has none.
  std::filesystem::path pathOrigin() const { return pathOriginOf(path_); }
  static std::filesystem::path pathOriginOf(const QString& path);
  /// The file's name, the level's, or "Untitled".
  QString title() const;

  /// Forgets the history.
  void replace(Geometry geometry, const QString& path = {});
  void replace(const Level& level, const QString& path = {}) { replace(Geometry(level), path); }
  /// The same for work that was not saved, and that began with the file of this fingerprint.
  void resume(const Level& level, const QString& path, const QByteArray& fingerprint);
  /// Another version of the level, as one undo step: even if it differs only in its comments or its order.
  void restore(const QString& name, const Level& level);

  /// A file as it was read, which may be done on any thread.
  struct Source {
    QString path;
    QByteArray fingerprint;
    tl::expected<Reading, Failures> reading;
  };
  static Source read(const QString& path);
  /// Returns the warnings. After a failure the open level is as it was. `geometry` may have been made for it already.
  tl::expected<Failures, Failures> open(const Source& source, Geometry geometry = {});
  tl::expected<Failures, Failures> open(const QString& path) { return open(read(path)); }

  /// A level as a file will hold it, which may be worked out on any thread.
  struct Output {
    QString path;
    Level source;
    Level level;  ///< the source, with its paths starting from `path`
    std::string text;
  };
  /// `origin` is the level's pathOrigin().
  static Output outputOf(const Level& level, const std::filesystem::path& origin, const QString& path);
  /// If the level has changed since, it is worked out again.
  Result<> save(const Output& output);
  Result<> save(const QString& path) { return save(outputOf(settledLevel(), pathOrigin(), path)); }

  /// Of the file as it was last read or written here.
  const QByteArray& fingerprint() const { return fingerprint_; }
  enum class FileState { same, changed, missing };
  /// Reads the file to find out. A level without one counts as the same; one whose file is missing, as modified.
  FileState lookAtFile();
  /// Takes its file as it was read, as one undo step. Returns the warnings. After a failure the level is as it was.
  tl::expected<Failures, Failures> reload(const Source& source);
  /// Keeps the open level over what has become of its file, and so has something to save.
  void keepOverFile();

 signals:
  void changed(const limen::Changes& changes);
  void selectionChanged();
  /// Another level was opened. It follows changed().
  void replaced();
  void saved();
  /// The path changed, or whether there is something to save.
  void fileStateChanged();
  void refused(const QString& cause);
  /// Something else changed the level during a preview, which is gone.
  void interrupted();

 private:
  class Step;
  void show(Draft draft);
  void bindPreviewedLinks(Level& coming);
  Level withAssets(const Level& level, const std::vector<PathUse>& uses);
  void showAssets();

  AssetLibrary assets_;
  Geometry geometry_;
  Selection selection_;
  std::optional<Draft> settled_;  // what a preview stands in for
  std::map<Id, Id> previewedLinks_;
  QString path_;
  QByteArray fingerprint_;
  bool isFileMissing_ = false;
  int runNumber_ = 0;
  QUndoStack history_;
};

}  // namespace limen
