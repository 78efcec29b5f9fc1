// Finds out from a solved island whether a kinematic body is crushing it.
#pragma once

#include "editor/engine/physics/dynamics/island.h"

namespace limen::physics {

/// It is crushed if the solver could not keep it from sinking into something, and two surfaces close on it.
std::optional<Crush> findCrush(const Island& island);

}  // namespace limen::physics
