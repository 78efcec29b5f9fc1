#include "tests/support/inspecting.h"

#include "editor/edits/links.h"
#include "tests/support/things.h"

namespace limen::test {

Level rowOfRooms(int rooms) {
  Level level;
  level.settings.spawn = Spawn{"room-0"};
  for (int index = 0; index < rooms; ++index) {
    const Id room = "room-" + std::to_string(index);
    level.spaces.put(Space{{room}});
    level.objects.put(makeObject(room + "-walls", Shape::room, {0, 2, 0}, {12, 4, 12}, room));
    if (index == 0) continue;
    // Not in line, so that one room shows only the next few.
    addPair(level, makePortal(room + "-ahead", {6, 1, 4}, {0, -90, 0}, {1, 2}, {}, "room-" + std::to_string(index - 1)),
            makePortal(room + "-back", {-3, 1, 6}, {0, 180, 0}, {1, 2}, {}, room));
  }
  return level;
}

void plantHallOfMirrors(Level& level, const Id& room) {
  level.objects.put(makeObject("screen", Shape::box, {-4, 2, -3}, {4, 4, 0.2}, room));
  for (const double x : {-5.2, -4.0, -2.8}) {
    addPair(level, makePortal("north", {x, 1.7, -6}, {}, {1, 1}, {}, room),
            makePortal("south", {x, 1.7, -3.1}, {0, 180, 0}, {1, 1}, {}, room));
  }
}

}  // namespace limen::test
