#include "tests/support/large_levels.h"

#include "editor/edits/portal_links.h"
#include "tests/support/entry_factories.h"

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

Level furnishedRooms(int rooms, bool inOneSpace) {
  Level level;
  level.settings.spawn = Spawn{"room-0", {-4, 0, 0}, {0, -100, 0}};
  for (const auto& [id, color] : {std::pair("wall", Color{0xd8, 0xd0, 0xc0}), {"wood", {0x9a, 0x6a, 0x40}}})
    level.materials.put({{id}, color});
  const auto nameOf = [](int index) { return "room-" + std::to_string(index); };
  for (int index = 0; index < rooms; ++index) {
    const Id room = nameOf(index);
    const Id space = inOneSpace ? nameOf(0) : room;
    const glm::dvec3 corner =
        inOneSpace ? glm::dvec3(index % 32, 0, (index - index % 32) / 32.0) * 14.0 : glm::dvec3(0);
    level.spaces.put(Space{{space}});
    const Object walls = makeObject(room + "-walls", Shape::room, corner + glm::dvec3(0, 2, 0), {12, 4, 12}, space);
    level.objects.put(withMaterial(walls, "wall"));
    for (int piece = 0; piece < 9; ++piece) {
      const Shape shape = std::array{Shape::box, Shape::cylinder, Shape::ramp}[piece % 3];
      const glm::dvec3 offset(piece % 3 * 3 - 2, 0.4, piece - piece % 3 - 4);
      const Id id = room + "-piece-" + std::to_string(piece);
      level.objects.put(withMaterial(makeObject(id, shape, corner + offset, {1, 0.8, 1}, space), "wood"));
    }
    Light light;
    light.id = room + "-lamp";
    light.space = space;
    light.position = corner + glm::dvec3(0, 3, 0);
    light.intensity = 5;
    light.range = 8;
    level.lights.put(light);
    level.portals.put(makePortal(room + "-ahead", corner + glm::dvec3(6, 1.25, 4), {0, -90, 0}, {2, 2.5},
                                 nameOf((index + 1) % rooms) + "-back", space));
    level.portals.put(makePortal(room + "-back", corner + glm::dvec3(-3, 1.25, 6), {0, 180, 0}, {2, 2.5},
                                 nameOf((index + rooms - 1) % rooms) + "-ahead", space));
  }
  return level;
}

void addHallOfMirrors(Level& level, const Id& room) {
  level.objects.put(makeObject("screen", Shape::box, {-4, 2, -3}, {4, 4, 0.2}, room));
  for (const double x : {-5.2, -4.0, -2.8}) {
    addPair(level, makePortal("north", {x, 1.7, -6}, {}, {1, 1}, {}, room),
            makePortal("south", {x, 1.7, -3.1}, {0, 180, 0}, {1, 1}, {}, room));
  }
}

}  // namespace limen::test
