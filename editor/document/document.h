// The open level: its selection, its undo history and its file.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <map>

#include "editor/document/asset_library.h"
#include "editor/document/job.h"
#include "editor/edits/selection.h"
#include "editor/level/asset_paths.h"
#include "editor/level/level_file.h"
#include "editor/scene/compiled_level.h"

namespace limen {

class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(QObject* parent = nullptr);
  ~Document() override;

  const Level& level() const { return geometry().level(); }
  const Geometry& geometry() const { return compiled_.geometry; }
  /// Whoever borrows it must give it back on aboutToChange().
  LevelScene& scene() { return compiled_.scene; }
  const Selection& selection() const { return selection_; }
  Draft draft() const { return {level(), selection_}; }
  void select(Selection selection);

  /// A slow change is compiled in the background, and the level stays as it is until that is done. This says how the
  /// designer waits for it. Meanwhile no other edit is taken.
  using Waiter = std::function<std::unique_ptr<Wait>(const QString& what)>;
  void setWaiter(Waiter waiter) { waiter_ = std::move(waiter); }
  /// Such a wait, for work that leads to a change. While it is held, that change shares it.
  std::shared_ptr<Wait> waitFor(const QString& name);
  /// For an edit that nobody is there to try again: calls it now, or else once edits are taken again.
  void whenFree(QObject& context, const std::function<void()>& act);
  /// The same, but not before the event loop's next turn.
  void later(QObject& context, const std::function<void()>& act);

  /// One undo step, or none if the level stays as it was. A failure, or Cancel, changes nothing and is signalled too.
  /// Steps with the same non-empty `run` merge until endRun().
  Result<> apply(const QString& name, const Edit& edit, const QString& run = {});
  /// The same for an edit that may touch any number of things. It runs as a Job, so it must own all that it uses.
  Result<> applyToMany(const QString& name, Edit edit, const QString& run = {});
  /// The same for what is still being typed. A failure is not signalled. A slow change is left out, and refused() says
  /// so.
  Result<> applyIfQuick(const QString& name, const Edit& edit, const QString& run);
  void endRun();
  /// As the history's, but they can be cancelled.
  void undo();
  void redo();

  /// Which objects and portals are in the scene; with none, all. It must own what it uses. Returns false on Cancel.
  bool setSceneFilter(const QString& name, std::function<bool(const Ref&)> filter);

  /// Shows a drag's draft without recording it. commit() then makes the whole drag one step; cancel() takes it back.
  /// A slow draft shows once it is compiled, and those that it keeps waiting are skipped but for the last.
  Result<> preview(Draft draft);
  /// Waits until the last draft shows. Cancel takes the drag back.
  void catchUp(const QString& name);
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
  void replace(CompiledLevel compiled, const QString& path = {});
  void replace(const Level& level, const QString& path = {}) { replace(CompiledLevel(level), path); }
  /// The same for work that was not saved, and that began with the file of this fingerprint.
  void resume(CompiledLevel compiled, const QString& path, const QByteArray& fingerprint);
  /// Another version of the level, as one undo step: even if it differs only in its comments or its order.
  /// Returns false on Cancel.
  bool restore(const QString& name, const Level& level);

  /// A file as it was read, which may be done on any thread.
  struct Source {
    QString path;
    QByteArray fingerprint;
    tl::expected<Reading, Failures> reading;
  };
  static Source read(const QString& path);
  /// The same, and compiled.
  struct Opening {
    Source source;
    CompiledLevel compiled;
  };
  static Opening prepare(const QString& path, const std::stop_token& stop = {});
  /// Returns the warnings. After a failure the open level is as it was.
  tl::expected<Failures, Failures> open(Opening opening);
  tl::expected<Failures, Failures> open(const QString& path) { return open(prepare(path)); }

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
  /// Takes its file, which must have been readable, as one undo step. Returns false on Cancel.
  bool reload(const Source& source);
  /// Keeps the open level over what has become of its file, and so has something to save.
  void keepOverFile();

 signals:
  /// Comes before the level or its scene changes, and before the scene is copied.
  void aboutToChange();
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
  /// Whether a preview is being compiled in the background.
  void lagChanged(bool lags);

 private:
  class Step;
  class Busy;
  /// A preview that is being compiled, and the latest of those that have come since.
  struct Lag {
    Draft draft;
    std::unique_ptr<Job<CompiledLevel>> job;
    std::optional<Draft> next;
  };

  Result<> record(const QString& name, const QString& run, const std::function<Result<Draft>(Wait&)>& edited);
  void push(const QString& name, Draft before, Draft after, const QString& run = {});
  /// Takes the history one step on or back.
  void travel(bool forward);
  std::unique_ptr<Job<CompiledLevel>> compile(const Level& coming);
  /// Leaves a slow level in ready_. Returns false on Cancel.
  bool makeReady(Wait& wait, const Level& coming);
  void follow(Draft draft);
  /// Blocks for so long if the preview is not compiled yet.
  void lookAtLag(int milliseconds);
  void endLag();
  void show(Draft draft);
  void bindPreviewedLinks(Level& coming);
  Level withAssets(const Level& level, const std::vector<PathUse>& uses);
  void showAssets();

  AssetLibrary assets_;
  CompiledLevel compiled_;
  std::optional<CompiledLevel> ready_;  // for the next show()
  Waiter waiter_;
  std::weak_ptr<Wait> wait_;
  bool isBusy_ = false;
  Selection selection_;
  std::optional<Draft> settled_;                  // what a preview stands in for
  std::optional<CompiledLevel> compiledSettled_;  // that, or nearly, once the way back is slow
  std::optional<Lag> lag_;
  QTimer lagWatch_;
  std::map<Id, Id> previewedLinks_;
  QString path_;
  QByteArray fingerprint_;
  bool isFileMissing_ = false;
  int runNumber_ = 0;
  QUndoStack history_;
};

}  // namespace limen
