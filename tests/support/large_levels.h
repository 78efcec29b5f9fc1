// Large levels, for the search for the worst view and for timing checks.
#pragma once

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// Rooms "room-0", "room-1" and so on, 12 m square, each with a door in its east wall that leads to the next.
Level rowOfRooms(int rooms);

/// Walls off the north-west corner of a room, and fills it with portals that face each other.
void addHallOfMirrors(Level& level, const Id& room);

/// The same rooms with nine pieces of furniture and a light each, and the last linked to the first. With
/// `inOneSpace` they stand side by side. The spawn looks at a door.
Level furnishedRooms(int rooms, bool inOneSpace);

}  // namespace limen::test
