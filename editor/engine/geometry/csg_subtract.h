// CSG subtraction on convex solids.
#pragma once

#include <stop_token>

#include "editor/engine/geometry/solid.h"

namespace limen::inline geometry {

/// Returns the remainder as convex pieces. The result is invalid once `stop` is requested.
std::vector<Solid> subtractHoles(std::vector<Solid> solids, const std::vector<Solid>& holes,
                                 const std::stop_token& stop = {});

}  // namespace limen::inline geometry
