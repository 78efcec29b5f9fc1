// The drag of a gizmo's rotation ring.
#pragma once

#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

/// The target's point must lie on the ring.
std::unique_ptr<Drag> dragAroundAxis(const ToolContext& context, const DragTarget& target, const glm::dvec3& pivot,
                                     const glm::dvec3& axis);

}  // namespace limen::tools
