// The classic illusions. Each turns the one selected shape into one, and leaves its new portals selected.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

inline constexpr int kMaxPillarRooms = 99;

/// A box or a cylinder in a room reaches from floor to ceiling, and each lap around it leads into the next of `rooms`
/// rooms. The new ones are spaces with copies of the room, the pillar and the room's lights.
Result<> makePillarOfRooms(Draft& draft, int rooms);

/// A box gets a mouth at each end of its longer side. The passage between them is in a new space.
Result<> makeTunnel(Draft& draft, double insideLength);

/// Each face of a box opens into a space of its own. The player can enter through its sides, if they are large enough.
Result<> makeWorldBox(Draft& draft);

/// A room gets a door, and a model of itself whose door is the other side of that one.
Result<> makeHouseInItself(Draft& draft);

}  // namespace limen::inline edits
