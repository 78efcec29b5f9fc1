// The current tool, its snapping, and where new things go.
#pragma once

#include <QPointer>

#include "editor/edits/transform/surface_placement.h"
#include "editor/tools/tool.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

/// Where a new thing goes when no place is pointed at.
struct InsertionPoint {
  Id space;
  glm::dmat4 ground{1};  ///< on the floor ahead of the camera, upright, its front toward the camera
  /// The surface that was clicked, if one was. It may be a wall or a ceiling; `ground` is then a point of that.
  std::optional<SurfaceTarget> surface;

  glm::dvec3 normal() const { return surface ? surface->normal : glm::dvec3(ground[1]); }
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

  InsertionPoint spotAhead() const;
  /// Where a context menu was opened in a view. For as long as that menu exists, new things go there.
  std::optional<SurfaceTarget> clickedPlace() const { return contextMenu_ ? clickedPlace_ : std::nullopt; }
  void setClickedPlace(const std::optional<SurfaceTarget>& place, QObject& menu);
  /// At the clicked place if there is one, and otherwise ahead.
  InsertionPoint spotToAdd() const;

 signals:
  void toolChanged();
  void snappingChanged();

 private:
  Document& document_;
  ViewState& viewState_;
  tools::Snapping snapping_;
  std::unique_ptr<tools::Tool> tool_;
  Repeater repeater_;
  std::optional<SurfaceTarget> clickedPlace_;
  QPointer<QObject> contextMenu_;
};

}  // namespace limen::ui
