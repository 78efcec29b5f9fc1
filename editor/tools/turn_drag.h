// Turning things by a ring of the gizmo.
#pragma once

#include "editor/tools/move_drag.h"

namespace limen {

/// The grip's point lies on the ring.
std::unique_ptr<Drag> dragAround(const Scope& scope, const Grip& grip, const glm::dvec3& pivot, const glm::dvec3& axis);

}  // namespace limen
