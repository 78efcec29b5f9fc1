// Moving one side of a thing, or of the box around several: the gizmo's resize, and push and pull.
#pragma once

#include "editor/edits/transform/resize.h"
#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

/// A handle of the gizmo. Shift keeps the proportions, and Alt moves the opposite side too.
std::unique_ptr<Drag> dragSide(const ToolContext& scope, const DragTarget& grip, const SelectionBox& extent, Face side);

/// A face of the grip's one object. With `tapers`, only the face's end that is nearer to the grip moves.
std::unique_ptr<Drag> dragFace(const ToolContext& scope, const DragTarget& grip, Face side, bool tapers);

bool canTaper(const Object& object, Face side);

}  // namespace limen::tools
