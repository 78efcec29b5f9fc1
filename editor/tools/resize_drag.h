// Moving one side of a thing, or of the box around several: the gizmo's resize, and push and pull.
#pragma once

#include "editor/edits/stretching.h"
#include "editor/tools/move_drag.h"

namespace limen {

/// A handle of the gizmo. Shift keeps the proportions, and Alt moves the opposite side too.
std::unique_ptr<Drag> dragSide(const Scope& scope, const Grip& grip, const Extent& extent, Face side);

/// A face of the grip's one object. With `tapers`, only the face's end that is nearer to the grip moves.
std::unique_ptr<Drag> dragFace(const Scope& scope, const Grip& grip, Face side, bool tapers);

bool canTaper(const Object& object, Face side);

}  // namespace limen
