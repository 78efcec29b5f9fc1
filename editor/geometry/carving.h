// Takes holes out of solids.
#pragma once

#include "editor/geometry/solid.h"

namespace limen {

/// What is left, as convex pieces.
std::vector<Solid> carved(std::vector<Solid> solids, const std::vector<Solid>& holes);

}  // namespace limen
