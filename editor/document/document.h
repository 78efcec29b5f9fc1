// The open level with its geometry, scene and selection. It owns the edit history, drag preview and file state.
#pragma once

#include "editor/document/asset_library.h"
#include "editor/document/document_file.h"
#include "editor/document/drag_preview.h"
#include "editor/document/edit_history.h"
#include "editor/edits/prefabs/member_edits.h"
#include "editor/engine/level/assets/asset_paths.h"

namespace limen::inline document {

class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(QObject* parent = nullptr);

  const Level& level() const { return geometry().level(); }
  const Geometry& geometry() const { return compiled_.geometry; }
  /// A caller that modifies the scene must restore it on aboutToChange().
  scene::LevelScene& scene() { return compiled_.scene; }
  const Selection& selection() const { return selection_; }
  Draft draft() const { return {level(), selection_}; }

  EditHistory& history() { return history_; }
  DragPreview& preview() { return preview_; }
  DocumentFile& file() { return file_; }
  TaskRunner& tasks() { return tasks_; }
  AssetLibrary& assets() { return assets_; }

  void select(Selection selection) { setCurrent({level(), std::move(selection)}); }
  /// Where edits of the members of instances go.
  EditScope editScope() const { return editScope_; }
  void setEditScope(EditScope scope);

  /// Overrides links for display, as rules can in play. This is not an edit.
  void overrideLinks(LinkOverrides links);
  /// Calls `onLoaded` once the level's models and textures have loaded, unless the user cancels the wait.
  void whenAssetsLoaded(const std::function<void()>& onLoaded);

  // For EditHistory, DragPreview and DocumentFile. These record no undo step.

  /// Makes the draft current. Pass `compiled` if the draft's level was compiled in the background.
  void setCurrent(Draft draft, std::optional<scene::CompiledLevel> compiled = {});
  /// How a level differs from the current one. The result is kept, so the stages of an edit compare the two only once.
  /// It is valid until the next comparison, selection or change.
  const LevelDiff& diffTo(const Level& next) { return diff_.update(level(), next); }
  /// Spares diffTo() a comparison that has been made already.
  void keepDiff(LevelDiff diff) { diff_ = std::move(diff); }
  bool isSlowToCompile(const Level& level) { return compiled_.isSlowToUpdate(diffTo(level)); }
  /// A copy to update on another thread, or to restore later.
  scene::CompiledLevel copyCompiled();
  std::shared_ptr<Job<scene::CompiledLevel>> startCompiling(const Level& level);
  /// Binds the assets that have loaded so far, and starts loading the others.
  Level bindAssets(const Level& level) { return bindPaths(level, pathsIn(level)); }
  Level bindAssets(const Level& level, const Changes& entries) { return bindPaths(level, pathsIn(level, entries)); }

 signals:
  /// Emitted before the level or its scene changes, and before the scene is copied.
  void aboutToChange();
  void changed(const limen::Changes& changes);
  void selectionChanged();
  void editScopeChanged();
  /// Another level was opened. Emitted after changed().
  void replaced();
  /// An edit failed or was cancelled.
  void editAborted(const QString& cause);

 private:
  Level bindPaths(const Level& level, const std::vector<PathUse>& uses);

  AssetLibrary assets_;
  scene::CompiledLevel compiled_;
  LevelDiff diff_;
  Selection selection_;
  EditScope editScope_ = EditScope::prefab;
  TaskRunner tasks_;
  EditHistory history_{*this};
  DragPreview preview_{*this};
  DocumentFile file_{*this};
};

}  // namespace limen::inline document
