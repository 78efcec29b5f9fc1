// Drags of ghosts and pivots. They move in the plane of the grid that faces the camera most.
#pragma once

#include "editor/tools/drags/move_drag.h"
#include "editor/tools/motion/ghosts.h"

namespace limen::tools {

/// With `inserts`, dragging a waypoint adds another after it.
std::unique_ptr<Drag> dragGhostOffset(const ToolContext& context, const DragTarget& target, const Ghost& ghost,
                                      bool inserts);
std::unique_ptr<Drag> dragGhostAngle(const ToolContext& context, const DragTarget& target, const Ghost& ghost);
/// The pivot snaps to the faces and the middle of `box`, which is in its own frame.
std::unique_ptr<Drag> dragPivot(const ToolContext& context, const DragTarget& target, const MotionNode& mover,
                                const Aabb& box);

/// The index of a ghost's largest angle; that of Y if it has none.
int turnAxisOf(const Ghost& ghost);

}  // namespace limen::tools
