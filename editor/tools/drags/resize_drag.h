// Drags that move one side of an entry or of a selection's box: gizmo resizing, push/pull and tapering.
#pragma once

#include "editor/edits/transform/resize.h"
#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

/// Shift keeps the proportions, and Alt moves the opposite side too.
std::unique_ptr<Drag> dragResizeHandle(const ToolContext& context, const DragTarget& target, const SelectionBox& bounds,
                                       Face side);

/// Moves a face of the target's single object. With `tapers`, only the end nearer to the grabbed point moves.
std::unique_ptr<Drag> dragFace(const ToolContext& context, const DragTarget& target, Face side, bool tapers);

bool canTaper(const Object& object, Face side);

}  // namespace limen::tools
