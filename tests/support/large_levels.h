// Large levels, for the search for the worst view and for timing checks.
#pragma once

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// "room-0" and on, 12 m square, each with a door in its east wall that leads to the next.
Level rowOfRooms(int rooms);

/// Screens off the north-west corner of a room, and fills that closet with windows that look at each other.
void plantHallOfMirrors(Level& level, const Id& room);

/// The same rooms with nine pieces of furniture and a lamp each, and the last joined to the first. In one space, they
/// stand side by side. The spawn looks at a door.
Level furnishedRooms(int rooms, bool inOneSpace);

}  // namespace limen::test
