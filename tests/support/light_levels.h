// Levels for tests of shadows and baked light.
#pragma once

#include "editor/engine/level/level.h"
#include "tests/support/entry_factories.h"

namespace limen::test {

/// Its spaces have no sun and no ambient light.
inline Level inTheDark(Level level) {
  const Level before = level;
  before.spaces.forEach([&](const Space& space) {
    level.spaces.edit(space.id, [](Space& dark) { dark.sun.intensity = dark.ambient.intensity = 0; });
  });
  return level;
}

/// Four walls and a roof, 5 cm thick, around a square of 3 m at the origin. They are turned by `yaw`, and stand on a
/// floor that runs on under them.
inline Level closetOnAFloor(double yaw) {
  std::vector objects{makeObject("floor", Shape::box, {0, -0.5, 0}, {12, 1, 12}),
                      withYaw(makeObject("roof", Shape::box, {0, 2.025, 0}, {3.1, 0.05, 3.1}), yaw)};
  for (int side = 0; side < 4; ++side) {
    const double radians = glm::radians(yaw + 90 * side);
    const glm::dvec3 position(1.525 * std::sin(radians), 1, 1.525 * std::cos(radians));
    objects.push_back(
        withYaw(makeObject("wall-" + std::to_string(side), Shape::box, position, {3.1, 2, 0.05}), yaw + 90 * side));
  }
  return levelWith(objects);
}

/// A sunny yard with a box, and through a portal a dark room with a lamp and a crate. Quick to bake.
inline constexpr const char* kYardAndCellarLevel = R"(limen: 1
bake: {texel_size: 0.5, quality: draft}
spawn: {space: cellar, position: [0, 0, 1.5], rotation: [-15, 20, 0]}
materials:
  red: {color: "#d03030"}
spaces:
  cellar:
    objects:
      vault: {shape: room, position: [0, 1.5, 0], size: [5, 3, 5], faces: {left: red}}
      screen: {shape: box, position: [-1, 1.5, -1.6], rotation: [0, 20, 0], size: [2, 3, 0.05]}
      crate: {shape: box, position: [0, 0.25, -0.5], size: [0.5, 0.5, 0.5], body: {}}
    portals:
      steps: {position: [1.5, 1, -2.5], size: [1, 2], link: hatch, frame: 0.1}
    lights:
      lamp: {position: [-1, 2, 0.5], intensity: 3, range: 6}
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [10, 1, 10]}
      wall: {shape: box, position: [0, 1.5, -0.1], size: [4, 3, 0.2]}
    portals:
      hatch: {position: [0, 1, 0], size: [1, 2], link: steps}
  island:
    objects:
      rock: {shape: box, size: [3, 1, 3]}
)";

}  // namespace limen::test
