// Drag and drop onto a viewport: materials and images paint a face, models become mesh objects, and prefabs
// instances.
#pragma once

#include <QStringList>

#include "editor/ui/state/workspace.h"

class QDropEvent;

namespace limen::ui {

class Viewport;

/// MIME types whose data is the id of a level's material, or of a blockout material.
inline constexpr const char* kMaterialMime = "application/x-limen-material";
inline constexpr const char* kBlockoutMime = "application/x-limen-blockout";

/// Its data is a PrefabChoice::key().
inline constexpr const char* kPrefabMime = "application/x-limen-prefab";

class DropHandler : public QObject {
  Q_OBJECT

 public:
  /// The viewport owns the handler.
  DropHandler(Workspace& workspace, Viewport& viewport);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// Returns whether a drop at this position would do anything.
  bool previewDrop(const QDropEvent& event);
  bool previewPrefab(const QDropEvent& event);
  void drop(const QDropEvent& event);
  std::optional<Id> materialFrom(const QDropEvent& event, Level& level) const;

  Workspace& workspace_;
  Document& document_ = workspace_.document;
  StatusMessages& status_ = workspace_.status;
  Viewport& viewport_;
  Geometry geometryBeforeDrag_;
};

/// Adds each model once it has loaded, as one undo step, against a surface that faces `normal`. Failures are skipped.
void addModels(Document& document, StatusMessages& status, const QStringList& files, const InsertionPoint& insertion,
               const glm::dvec3& normal);

}  // namespace limen::ui
