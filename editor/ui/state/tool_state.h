// The current tool, the snapping options, and where new entries are inserted.
#pragma once

#include <QPointer>

#include "editor/edits/brushes/face_edits.h"
#include "editor/edits/transform/surface_placement.h"
#include "editor/tools/tool.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

struct InsertionPoint {
  Id space;
  glm::dmat4 groundPose{1};  ///< upright and facing the camera; by default on the floor ahead
  /// The clicked surface, if any. It may be a wall or a ceiling, and `groundPose` then lies on it.
  std::optional<SurfaceTarget> surface;

  glm::dvec3 normal() const { return surface ? surface->normal : glm::dvec3(groundPose[1]); }
};

class ToolState : public QObject {
  Q_OBJECT

 public:
  ToolState(Document& document, ViewState& viewState);

  const tools::Snapping& snapping() const { return snapping_; }
  void setSnapping(const tools::Snapping& snapping);

  tools::Tool& tool() { return *tool_; }
  void setTool(std::unique_ptr<tools::Tool> tool);

  /// The material that is chosen in the Materials dock. The level may not have it yet.
  const std::optional<Material>& material() const { return material_; }
  void setMaterial(std::optional<Material> material) { material_ = std::move(material); }
  /// Switches to the face tool, with these faces selected.
  void selectFaces(std::vector<FaceRef> faces);
  /// Empty unless the face tool is in use.
  std::vector<FaceRef> selectedFaces() const;

  Repeater& repeater() { return repeater_; }

  InsertionPoint insertionPointAhead() const;
  /// The surface where a viewport's context menu was opened. It lasts as long as that menu exists.
  std::optional<SurfaceTarget> clickedSurface() const { return contextMenu_ ? clickedSurface_ : std::nullopt; }
  void setClickedSurface(const std::optional<SurfaceTarget>& surface, QObject& menu);
  /// At the clicked surface if there is one, and otherwise ahead of the camera.
  InsertionPoint insertionPoint() const;

 signals:
  void toolChanged();
  void snappingChanged();
  /// After a click or a key that may have changed what the tool has selected.
  void toolUsed();
  void materialPickedUp(const limen::Id& material);

 private:
  Document& document_;
  ViewState& viewState_;
  tools::Snapping snapping_;
  std::unique_ptr<tools::Tool> tool_;
  std::optional<Material> material_;
  Repeater repeater_;
  std::optional<SurfaceTarget> clickedSurface_;
  QPointer<QObject> contextMenu_;
};

}  // namespace limen::ui
