// Drags of one flat face of any shape: pushing a free shape's, and extruding.
#pragma once

#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

/// The face is in the coordinates of its space.
std::unique_ptr<Drag> dragFlatFace(const ToolContext& context, const DragTarget& target, const Polygon& face,
                                   bool extrudes);

}  // namespace limen::tools
