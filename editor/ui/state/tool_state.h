// The current tool, the snapping options, and where new entries are inserted.
#pragma once

#include <QPointer>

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

 private:
  Document& document_;
  ViewState& viewState_;
  tools::Snapping snapping_;
  std::unique_ptr<tools::Tool> tool_;
  Repeater repeater_;
  std::optional<SurfaceTarget> clickedSurface_;
  QPointer<QObject> contextMenu_;
};

}  // namespace limen::ui
