// Levels for the tests of rules, the gun and walks.
#pragma once
#include "tests/support/namespaces.h"

namespace limen::test {

/// From the spawn, straight ahead lie the volume `porch` (z 7 to 5), the `plate` (z 3.5 to 2.5) and the two-sided
/// `door` (z 0), which leads into the hall. The `button` is within reach on the left. Tests append the rules.
inline constexpr const char* kRulesYard = R"(limen: 1
spawn: {space: here, position: [0, 0, 10]}
spaces:
  here:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60]}
      button: {shape: box, position: [-1.5, 1, 10], size: [0.4, 2, 0.4]}
      plate: {shape: box, position: [0, 0.02, 3], size: [2, 0.04, 1]}
      statue: {shape: box, position: [4, 1, 0], size: [1, 2, 1]}
      ghost: {shape: box, position: [0, 1, 14], size: [4, 2, 1], absent: true}
      crate: {shape: box, position: [8, 0.3, 3], size: [0.6, 0.6, 0.6], body: {}}
    portals:
      door: {position: [0, 1.5, 0], size: [2, 3], link: hall-door, two_sided: true}
    volumes:
      porch: {position: [0, 1, 6], size: [4, 2, 2]}
  hall:
    objects:
      hall-floor: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60]}
    portals:
      hall-door: {position: [0, 1.5, 0], rotation: [0, 180, 0], size: [2, 3], link: door, two_sided: true}
  attic:
    objects:
      attic-floor: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60]}
    portals:
      attic-door: {position: [0, 1.5, 0], rotation: [0, 180, 0], size: [2, 3], two_sided: true}
rules:
)";

/// Three rooms in a row, joined by rotated portals. From the first, the last is seen two portals deep, past a pillar,
/// with a red `statue` and a `window` that shows green. One rule hides the statue, and one makes the window show blue.
inline constexpr const char* kThreeRoomsDeep = R"(limen: 1
spawn: {space: here}
recursion: {min_pixels: 0}
materials: {red: {color: "#ff0000"}, green: {color: "#00ff00"}, blue: {color: "#0000ff"}}
spaces:
  here:
    objects:
      first: {shape: room, position: [0, 2, 0], size: [8, 4, 8]}
    portals:
      a: {position: [0, 1.5, -4], size: [3, 3], link: b}
  between:
    objects:
      second: {shape: room, position: [0, 2, 0], size: [4, 4, 8]}
      pillar: {shape: box, position: [0, 2, 1.2], size: [0.5, 4, 1]}
    portals:
      b: {position: [2, 1.5, 0], rotation: [0, -90, 0], size: [3, 3], link: a}
      c: {position: [-2, 1.5, 0], rotation: [0, 90, 0], size: [3, 3], outline: arch, link: d}
  last:
    objects:
      third: {shape: room, position: [0, 2, 0], size: [8, 4, 4]}
      statue: {shape: box, position: [0.5, 1, 0], size: [0.8, 2, 0.8], material: red}
    portals:
      d: {position: [0, 1.5, -2], size: [3, 3], outline: arch, link: c}
      window: {position: [-1, 2, 2], rotation: [0, 180, 0], size: [1.5, 1.5], link: green-window}
  green:
    objects:
      green-room: {shape: room, size: [4, 4, 4], material: green}
    portals:
      green-window: {position: [0, 0, -2], size: [1.5, 1.5]}
  blue:
    objects:
      blue-room: {shape: room, size: [4, 4, 4], material: blue}
    portals:
      blue-window: {position: [0, 0, -2], size: [1.5, 1.5]}
rules:
  vanish: {unseen: true, then: [{do: hide, object: statue}]}
  repaint: {unseen: true, then: [{do: relink, portal: window, to: blue-window, both_ways: false}]}
)";

/// A room 12 m square. The wall ahead, the left one and the floor take portals. On the right is a small white `tile`,
/// and behind a `door` into a white cellar.
inline constexpr const char* kGunRange = R"(limen: 1
spawn: {space: here}
gun: {}
materials: {white: {takes_portals: true}}
spaces:
  here:
    objects:
      range: {shape: room, position: [0, 2.5, 0], size: [12, 5, 12], faces: {back: white, left: white, bottom: white}}
      tile: {shape: box, position: [6, 1.6, 0], size: [0.2, 1, 1], material: white}
    portals:
      door: {position: [0, 1.25, 6], rotation: [0, 180, 0], size: [2, 2.5], link: cellar-door}
  cellar:
    objects:
      vault: {shape: room, position: [0, 2.5, 0], size: [8, 5, 8], material: white}
    portals:
      cellar-door: {position: [4, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: door}
)";

/// A whole game. The `bell` is a button ahead, just out of reach. A `crate` stands behind the spawn and an `anvil`, too
/// heavy to lift, to its left. Walking right finishes the level. Its texts would be markup in HTML or in a Qt label.
inline constexpr const char* kBellYard = R"(limen: 1
name: <i>Bell</i> & yard
spawn: {space: here}
spaces:
  here:
    sun: {shadows: false}
    objects:
      yard: {shape: room, position: [0, 2, 0], size: [20, 4, 20]}
      bell: {shape: box, position: [0, 1.5, -3.5], size: [0.8, 0.8, 0.8], label: Ring <b>the</b> bell}
      crate: {shape: box, position: [0, 0.9, 1.5], size: [0.5, 1.8, 0.5], body: {}}
      anvil: {shape: box, position: [-1.5, 0.9, 0], size: [0.5, 1.8, 0.5], body: {mass: 500}}
    volumes:
      gate: {position: [7, 2, 0], size: [6, 4, 20]}
rules:
  ring: {when: {event: press, object: bell}, then: [{do: add, name: rings}, {do: message, text: <img src=x> rang}]}
  leave: {when: {event: enter, volume: gate}, then: [{do: finish, text: </script> out}]}
)";

}  // namespace limen::test
