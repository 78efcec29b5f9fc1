// Dragging things about. The point that was taken hold of stays under the pointer, as far as snapping lets it.
#pragma once

#include "editor/tools/opening_placement.h"
#include "editor/tools/tool.h"

namespace limen::tools {

/// What a drag has hold of, and where that is seen.
struct DragTarget {
  Selection things;
  PortalPath passage;
  glm::dvec3 point{0};
  bool copies = false;  ///< it moves duplicates, and leaves the things themselves
};

/// Level with the ground, or over surfaces where that snap is on. What is dragged into a portal goes through.
std::unique_ptr<Drag> dragFreely(const ToolContext& scope, const DragTarget& grip);
std::unique_ptr<Drag> dragAlong(const ToolContext& scope, const DragTarget& grip, const glm::dvec3& direction);
/// In the XY plane of `axes`.
std::unique_ptr<Drag> dragAcross(const ToolContext& scope, const DragTarget& grip, const glm::dmat3& axes);

/// One portal or doorway, over its face and on to others.
std::unique_ptr<Drag> dragOverFaces(const ToolContext& scope, const DragTarget& grip, const Mounting& mounting);

/// The draft that such a drag starts from.
Draft gripped(const ToolContext& scope, const DragTarget& grip);

}  // namespace limen::tools
