// Rooms whose walls lie back to back share that wall, and it moves as one.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A wall, the floor or the ceiling of a room.
struct RoomSide {
  Id room;
  Face side = Face::front;
};

/// The sides of other unlocked rooms that touch this side, directly or through one another. Empty unless it is a room.
std::vector<RoomSide> sharedSidesOf(const Level& level, const Object& room, Face side);

/// Moves each side by `offset`, with its portals and cuts. Fails if a room would collapse.
Result<> moveSides(Level& level, const std::vector<RoomSide>& sides, const glm::dvec3& offset);

}  // namespace limen::inline edits
