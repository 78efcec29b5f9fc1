// Rooms whose walls lie back to back share that wall, and it moves as one.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A wall, the floor or the ceiling of a room.
struct RoomSide {
  Id room;
  Face side = Face::front;
};

/// The sides of the other unlocked rooms that lie against this side, or against one that does. Empty if the object is
/// no room.
std::vector<RoomSide> sidesSharing(const Level& level, const Object& room, Face side);

/// Moves each side by `offset`, with the portals and doorways on it. Fails if a room would be left with no inside.
Result<> moveSides(Level& level, const std::vector<RoomSide>& sides, const glm::dvec3& offset);

}  // namespace limen::inline edits
