// Levels for the runtime tests, with features that the samples lack.
#pragma once
#include "tests/support/namespaces.h"

namespace limen::test {

/// Free-standing portals: a two-sided pair with a post behind its exit, a one-way one, and a panel.
inline constexpr const char* kPanelsLevel = R"(limen: 1
spawn: {space: yard, position: [0, 0, 4]}
materials:
  red: {color: "#e02020"}
  dark: {color: "#080402"}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
    portals:
      ring: {position: [0, 1.25, 0], size: [2, 2.5], link: far-ring, two_sided: true, mask_id: 255}
      panel: {position: [3, 1.25, 0], size: [2, 2.5], color: "#2040c0"}
      one-way: {position: [-3, 1.25, 0], size: [2, 2.5], link: landing}
  moon:
    sky: "#101018"
    gravity: [0, -2, 0]
    objects:
      dust: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: dark}
      post: {shape: box, position: [0.7, 1, 1.5], size: [0.4, 2, 0.4], material: red}
    portals:
      far-ring: {position: [0, 1.25, 0], size: [2, 2.5], link: ring, two_sided: true, mask_id: 255}
      landing: {position: [-6, 1.25, 0], size: [2, 2.5]}
)";

/// A pipe and a steep ramp, each lower than a step, before a wall.
inline constexpr const char* kLowObstaclesLevel = R"(limen: 1
spawn: {position: [0, 0, 2]}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      pipe: {shape: cylinder, position: [0, 0.12, 0], rotation: [0, 0, 90], size: [0.24, 6, 0.24]}
      kerb: {shape: ramp, position: [0, 0.12, -2], size: [6, 0.24, 0.1]}
      wall: {shape: box, position: [0, 1, -5], size: [6, 2, 1]}
)";

/// A white floor under a point light, a spot light or the sun, each with nothing else to light it.
inline constexpr const char* kLightsLevel = R"(limen: 1
spawn: {space: sunny}
materials: {white: {color: "#ffffff"}}
spaces:
  sunny:
    ambient: {intensity: 0}
    sun: {color: "#ffffff", intensity: 0.3, elevation: 90, shadows: false}
    objects: {floor-1: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: white}}
  lamplit:
    ambient: {intensity: 0}
    sun: {intensity: 0}
    objects: {floor-2: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: white}}
    lights: {lamp: {position: [0, 3, 0], intensity: 2.7, range: 30}}
  spotlit:
    ambient: {intensity: 0}
    sun: {intensity: 0}
    objects: {floor-3: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: white}}
    lights: {spot: {type: spot, position: [0, 3, 0], rotation: [-90, 0, 0], intensity: 2.7, range: 30}}
)";

/// A ball rolls into a door that halves it, and a crate falls down a well into a space whose down is +X.
inline constexpr const char* kBodiesLevel = R"(limen: 1
spawn: {space: yard, position: [9, 0, 9]}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      shed: {shape: box, position: [0, 1.5, -1], size: [3, 3, 2]}
      ball: {shape: sphere, position: [0, 0.4, 3], size: [0.8, 0.8, 0.8], body: {velocity: [0, 0, -4]}}
      crate: {shape: box, position: [6, 2, 0], size: [1, 1, 1], body: {}}
    portals:
      door: {position: [0, 1.25, 0], size: [2, 2.5], link: hatch}
      well: {position: [6, 0, 0], rotation: [-90, 0, 0], size: [2, 2], link: chute}
  hall:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [20, 4, 8]}
    portals:
      hatch: {position: [10, 0.625, 0], rotation: [0, -90, 0], size: [1, 1.25], link: door}
  sideways:
    gravity: [9.81, 0, 0]
    objects:
      shaft: {shape: room, size: [8, 6, 6]}
    portals:
      chute: {position: [-4, 0, 0], rotation: [0, 90, 0], size: [4, 4]}
)";

inline constexpr const char* kChangingHoleLevel = R"(limen: 1
materials: {red: {color: "#ff0000"}, blue: {color: "#0000ff"}}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [20, 1, 20], material: blue}
      wall: {shape: box, position: [0, 2, 0], rotation: [0, 10, 0], size: [6, 4, 1], material: red}
      door: {shape: arch, position: [0, 1.5, 0], size: [2, 3, 2], cut: true}
      niche: {shape: box, position: [2, 2, 0], size: [1, 1, 2], cut: true, absent: true}
rules: {close: {when: {event: press, object: wall}, then: [{do: hide, object: door}]}}
)";

}  // namespace limen::test
