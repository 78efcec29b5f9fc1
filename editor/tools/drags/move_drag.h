// Drags that translate entries. The grabbed point stays under the pointer, within the snap step.
#pragma once

#include "editor/tools/opening_placement.h"
#include "editor/tools/tool.h"

namespace limen::tools {

/// The dragged entries, the grabbed point, and the portals through which it is seen.
struct DragTarget {
  Selection entries;
  PortalPath path;
  glm::dvec3 point{0};
  bool duplicates = false;  ///< moves copies, and leaves the originals in place
};

/// Moves horizontally, or over surfaces if surface snapping is on. Entries dragged into a portal pass through it.
std::unique_ptr<Drag> dragFreely(const ToolContext& context, const DragTarget& target);
std::unique_ptr<Drag> dragAlongAxis(const ToolContext& context, const DragTarget& target, const glm::dvec3& direction);
/// In the XY plane of `axes`.
std::unique_ptr<Drag> dragInPlane(const ToolContext& context, const DragTarget& target, const glm::dmat3& axes);

/// Slides one portal or doorway over its face, and onto other faces.
std::unique_ptr<Drag> dragOverFaces(const ToolContext& context, const DragTarget& target,
                                    const FaceAttachment& mounting);

/// The level and selection at the start of a drag, with the copies if it duplicates.
Draft initialDraft(const ToolContext& context, const DragTarget& target);

}  // namespace limen::tools
