// The stencil value under which each portal's view is drawn.
#pragma once

#include <unordered_map>

#include "editor/level/level.h"

namespace limen {

/// For every portal: its own `mask_id`, or else, in the level's order, the lowest value from 1 to 255 that its space
/// has not used. Once a space has used them all, they are dealt again from 1.
std::unordered_map<Id, int> maskIdsOf(const Level& level);

}  // namespace limen
