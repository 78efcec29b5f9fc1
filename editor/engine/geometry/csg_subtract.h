// Takes holes out of solids.
#pragma once

#include <stop_token>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// What is left, as convex pieces. Once it is told to stop, what it returns is of no use.
std::vector<Solid> carved(std::vector<Solid> solids, const std::vector<Solid>& holes, const std::stop_token& stop = {});

}  // namespace limen::inline geometry
