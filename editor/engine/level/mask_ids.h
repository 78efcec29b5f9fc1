// The stencil value under which each portal's view is drawn.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "editor/engine/level/level.h"

namespace limen::inline level {

inline constexpr int kMaxMaskId = 255;

inline bool isReserved(const Level& level, int maskId) {
  return std::ranges::count(level.settings.reservedMaskIds, maskId) > 0;
}

/// Each portal's own `mask_id`, or else, in level order, the lowest value from 1 to 255 that is neither reserved nor
/// used in its space. When a space runs out, assignment wraps around to the lowest.
std::unordered_map<Id, int> maskIdsOf(const Level& level);

}  // namespace limen::inline level
