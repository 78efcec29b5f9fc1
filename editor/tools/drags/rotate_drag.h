// Turning things by a ring of the gizmo.
#pragma once

#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

/// The grip's point lies on the ring.
std::unique_ptr<Drag> dragAround(const ToolContext& scope, const DragTarget& grip, const glm::dvec3& pivot,
                                 const glm::dvec3& axis);

}  // namespace limen::tools
