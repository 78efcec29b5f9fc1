// The current tool, its snapping, and where new things go.
#pragma once

#include <QPointer>

#include "editor/edits/landing.h"
#include "editor/tools/tool.h"
#include "editor/viewport/view_state.h"

namespace limen {

/// Where a new thing goes when no place is pointed at.
struct Spot {
  Id space;
  glm::dmat4 ground{1};  ///< on the floor ahead of the camera, upright, its front toward the camera
  /// The surface that was clicked, if one was. It may be a wall or a ceiling; `ground` is then a point of that.
  std::optional<Landing> surface;

  glm::dvec3 normal() const { return surface ? surface->normal : glm::dvec3(ground[1]); }
};

class ToolState : public QObject {
  Q_OBJECT

 public:
  ToolState(Document& document, ViewState& viewState);

  const Snapping& snapping() const { return snapping_; }
  void setSnapping(const Snapping& snapping);

  Tool& tool() { return *tool_; }
  void setTool(std::unique_ptr<Tool> tool);

  Repeater& repeater() { return repeater_; }

  Spot spotAhead() const;
  /// Where a context menu was opened in a view. For as long as that menu exists, new things go there.
  std::optional<Landing> clickedPlace() const { return contextMenu_ ? clickedPlace_ : std::nullopt; }
  void setClickedPlace(const std::optional<Landing>& place, QObject& menu);
  /// At the clicked place if there is one, and otherwise ahead.
  Spot spotToAdd() const;

 signals:
  void toolChanged();
  void snappingChanged();

 private:
  Document& document_;
  ViewState& viewState_;
  Snapping snapping_;
  std::unique_ptr<Tool> tool_;
  Repeater repeater_;
  std::optional<Landing> clickedPlace_;
  QPointer<QObject> contextMenu_;
};

}  // namespace limen
