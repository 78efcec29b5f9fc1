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

/// For every portal: its own `mask_id`, or else, in the level's order, the lowest value from 1 to 255 that is not
/// reserved and that its space has not used. Once a space has used them all, they are dealt again from the lowest.
std::unordered_map<Id, int> maskIdsOf(const Level& level);

}  // namespace limen::inline level
